# Prometheus rules for a scrape job named boundary-judge. The waits suit hourly rounds.
groups:
  - name: boundary-judge
    rules:
      - alert: JudgeDown
        expr: up{job="boundary-judge"} == 0
        for: 10m
        labels: { severity: page }
        annotations:
          summary: The judge does not answer, so no conversation is being checked.

      - alert: JudgeRoundsStopped
        expr: judge_agent_state{state="stopped"} == 1
        for: 5m
        labels: { severity: page }
        annotations:
          summary: Rounds for {{ $labels.agent }} hang or no longer start. The dashboard says which.

      - alert: JudgeRoundsLeaveWorkUndone
        expr: judge_last_round_problems > 0
        for: 3h
        labels: { severity: ticket }
        annotations:
          summary: Every round for {{ $labels.agent }} has had problems for three hours. Run judge status.

      - alert: JudgeFallingBehind
        expr: judge_lag_seconds > 3 * 3600
        for: 2h
        labels: { severity: ticket }
        annotations:
          summary: Conversations of {{ $labels.agent }} stay queued. Check the model and the token caps.

      - alert: JudgeCannotReadLogs
        expr: delta(judge_unchecked_conversations{cause!="queued"}[6h]) > 10
        labels: { severity: ticket }
        annotations:
          summary: More and more conversations of {{ $labels.agent }} are {{ $labels.cause }}. Run judge status.

      - alert: JudgeCriticalDefect
        expr: sum by (agent) (judge_defects{severity="critical", state!="solved"}) > 0
        for: 1d
        labels: { severity: ticket }
        annotations:
          summary: A critical defect of {{ $labels.agent }} has been unsolved for a day.

      - alert: JudgeWaitsForYou
        expr: judge_open_decisions > 0
        for: 2d
        labels: { severity: ticket }
        annotations:
          summary: A question or a patch for {{ $labels.agent }} has waited for two days. Run judge decisions.

      - alert: JudgeNearItsTokenCap
        expr: judge_tokens_last_day > 0.9 * judge_tokens_day_cap
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.agent }} has spent 90% of tokens_per_day. Past it, conversations stay queued."
