"""Parts of an agent's settings, to commit on the stand-in."""

from tests.standins.elevenlabs_server import in_prompt
from tests.world import PROMPT

LIVE = "You answer for {{clinic_name}}.\n" + PROMPT
CLIENT = {"dynamic_variables": {"clinic_name": "Aurora", "secret__crm_token": "not-a-real-secret"}}
PLACED = {"position": {"x": 0, "y": 0}, "edge_order": []}
NUMBER = {"type": "phone", "phone_number": "+12025550199"}
STEP = {
    "type": "override_agent",
    "label": "Step",
    "entry_behavior": "auto",
    "conversation_config": {},
    "additional_prompt": "Be brief.",
    "additional_knowledge_base": [],
    "additional_tool_ids": [],
}
TOOL_NODE = {"type": "tool", "tools": [{"tool_id": "tool_demo_book"}]}
PHONE_NODE = {
    "type": "phone_number",
    "transfer_destination": NUMBER,
    "transfer_type": "conference",
    "uui": None,
    "custom_sip_headers": [],
    "sip_refer_play_dialtone": False,
    "post_dial_digits": None,
}
AGENT_NODE = {
    "type": "standalone_agent",
    "agent_id": "agent_other",
    "node_id": None,
    "delay_ms": 0,
    "transfer_message": None,
    "enable_transferred_agent_first_message": False,
    "preserve_client_tts_overrides": False,
}
SEARCH = {
    "type": "webhook",
    "name": "flight_search",
    "description": "Search for travel options.",
    "api_schema": {
        "url": "https://travel.example.com/flights/{to}",
        "method": "POST",
        "request_headers": {"Authorization": "Bearer not-a-real-token"},
        "path_params_schema": {"to": {"type": "string", "description": "The city.", "constant_value": ""}},
        "query_params_schema": {
            "properties": {
                "key": {"type": "string", "constant_value": "not-a-real-key"},
                "page": {"type": "integer", "constant_value": 0},
                "cabin": {"type": "string", "description": "The cabin.", "enum": ["economy", "first"]},
            },
            "required": ["key"],
        },
        "request_body_schema": {
            "type": "object",
            "properties": {
                "token": {"type": "string", "dynamic_variable": "secret__crm_token"},
                "ages": {"type": "array", "items": {"type": "integer", "description": "An age."}},
            },
            "required": ["token", "ages"],
        },
    },
}


def chain(*nodes):
    """A workflow that leads from its start through these nodes."""
    named = {f"n{n}": {**PLACED, **node} for n, node in enumerate([{"type": "start"}, *nodes])}
    conditions = {"forward_condition": None, "backward_condition": None}
    edges = {f"e{n}": {"source": f"n{n}", "target": f"n{n + 1}", **conditions} for n in range(len(nodes))}
    for name, edge in edges.items():
        named[edge["source"]]["edge_order"] = [name]
    return {"workflow": {"nodes": named, "edges": edges, "prevent_subagent_loops": False}}


def built_in(name, **params):
    return in_prompt(built_in_tools={name: {"name": name, "params": {"system_tool_type": name, **params}}})


def language_prompt(language, prompt):
    preset = {"overrides": in_prompt(prompt=prompt)["conversation_config"]}
    return {"conversation_config": {"language_presets": {language: preset}}}
