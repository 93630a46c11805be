"""What planning is. The games and real teams' boards are both built on this package.

    work, team      the stories to be done, and the people who can do them
    sprint          that work and that team over a number of days: the facts that a plan must respect
    plan, edits     the decisions that a planner makes, and the ways to change them
    commands        the edits as typed lines, such as `ASSIGN 103 Dana`
    command_line    reads a typed line, with its quotes
    checks          what can be wrong with a plan
    progress        a real team's sprint: started work, impediments and subtasks
    findings        the audit of such a sprint, grouped and worst first
    pace            how much a team has really finished
    forecast/       how much it will finish, and when
    dependencies    walks over prerequisites
    planner/        finds the best plan, and says why each other story is left out

It knows no game, no answer key and no Django.
"""
