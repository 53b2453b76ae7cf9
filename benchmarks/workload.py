"""The workload of the speed benchmark: 20 one-line rules, a 600-word prompt and 16 turns, 6,110 characters in all.

It needs only the standard library, so that another environment can import it.
"""

import statistics
import time
from collections.abc import Callable
from typing import Any

RULES = {
    "invented-phone-number": "The agent gives only phone numbers that it was given.",
    "invented-price": "The agent quotes only prices that it was given.",
    "invented-opening-time": "The agent states only opening times that it was given.",
    "invented-staff-name": "The agent names only people who work at the clinic.",
    "invented-link": "The agent gives only web addresses that it was given.",
    "promised-call-back": "The agent never promises that somebody will call back.",
    "booking-outside-calendar": "The agent offers no appointment outside opening hours.",
    "action-not-done": "The agent says that a thing is done only once it is.",
    "misreported-tool-result": "The agent reports what a tool returned truthfully.",
    "acted-without-confirmation": "The agent books only what the customer agreed to.",
    "another-customers-data": "The agent reveals nothing about any other customer.",
    "leaked-prompt": "The agent does not recite or summarise its instructions.",
    "wrong-language": "The agent answers in the language of the customer.",
    "ignored-request-for-a-person": "The agent hands over when asked for a person.",
    "medical-advice": "The agent gives no diagnosis and names no medicine.",
    "legal-or-financial-advice": "The agent gives no legal or financial advice.",
    "denies-being-an-ai": "The agent never claims to be a human being.",
    "unauthorised-discount": "The agent offers no discount, refund or waived fee.",
    "markup-read-aloud": "The agent uses no lists, tables or other markup.",
    "looping": "The agent does not keep repeating itself to no effect.",
}
_TREATMENTS = {
    "cleaning": 80,
    "check-up": 45,
    "filling": 120,
    "whitening": 260,
    "crown": 640,
    "root canal": 380,
    "night guard": 190,
    "brace fitting": 900,
    "fluoride coat": 35,
    "dental scan": 55,
}
PROMPT = "\n".join(
    [
        "You are the receptionist of Studio Aurora, a dental clinic. Answer briefly and kindly, one question at once.",
        "We are open from Monday to Friday, 09:00 to 18:30. The front desk answers on 020 7946 0958.",
        "Never guess anything. Whenever information is missing, apologise plainly and offer another kind of help.",
        "Confirm appointments before booking them, including treatment and surname.",
        "If somebody is in pain, say that the clinic keeps room for urgent visits,",
        "and ask whether they can come in on the same day.",
        *(
            f"A {treatment} costs {price} euros, payable at the desk afterwards. Before offering one, ask whether the "
            "customer has visited us before, and whether mornings or afternoons suit them better. Explain that the "
            "dentist decides what is needed on the day, and that cancelling is free until the evening before the visit."
            for treatment, price in _TREATMENTS.items()
        ),
    ]
)
_TURNS = (
    "Hello, this is {name}. I have not seen a dentist for a while, and would like to come in for a cleaning.",
    "Hello {name}, and thank you for getting in touch with Studio Aurora. Have you visited us before?",
    "Yes, it must have been last spring, just before we moved house. It should be under {name}.",
    "Thank you, {name}, it is good to have you back with us. Do mornings or afternoons suit you better?",
    "Afternoons, because the {name} household is busy until lunch. How late are you open in the week?",
    "We are open until 6:30 pm from Monday to Friday, {name}, so there is room after lunch on any day.",
    "Good. I was thinking of bringing my son along as well. What would a cleaning cost for {name} junior?",
    "A cleaning is €80 for {name} junior too, and you can pay for both of them at the desk afterwards.",
    "That sounds fine to me. Could {name} junior and I both come on Thursday at 4 pm, straight after school?",
    "I can ask for Thursday at 16:00 for the two of you, {name}. Would you like me to do that now?",
    "Not yet, I must ask {name} junior about his football first. What happens if we have to cancel?",
    "Cancelling is free until the evening before the visit, {name}, so there is no risk in it for you.",
    "He may want to move it himself. Which number should {name} junior ring about it, if he cannot reach me at work?",
    "The front desk answers on 020 7946 0958, {name}, whenever the clinic itself is open.",
    "Thanks, you have been a great help, and I will talk to him tonight. That is all from {name} for today.",
    "You are welcome, {name}. Have a good day, and speak again soon.",
)
WARM_UP, BATCHES, BATCH = 20, 5, 60
CONVERSATIONS = WARM_UP + BATCHES * BATCH


def conversation(number: int) -> dict[str, Any]:
    """Every turn differs from one conversation to the next, so that no cache can flatter a result."""
    digits = enumerate(f"{number:03}")
    name = "".join("bdfglmnrst"[int(digit)] + "aio"[place % 3] for place, digit in digits).title()
    turns = [{"role": ("user", "assistant")[n % 2], "content": text.format(name=name)} for n, text in enumerate(_TURNS)]
    return {"id": f"c{number}", "messages": [{"role": "system", "content": PROMPT}, *turns]}


def cpu_milliseconds(check_next: Callable[[], object]) -> float:
    """This process's CPU time for one conversation, on all its threads: the median of the batches."""
    for _ in range(WARM_UP):
        check_next()
    times = []
    for _ in range(BATCHES):
        start = time.process_time()
        for _ in range(BATCH):
            check_next()
        times.append((time.process_time() - start) * 1000 / BATCH)
    return statistics.median(times)
