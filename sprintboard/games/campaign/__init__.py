"""The campaign: lead a team through sprints that play out day by day, and be graded on what ships.

game, match     the game contract, and one episode
scenario        the file format, with the hidden facts
views           what a player may know
commands, tasks the tables of commands and of tasks
signs           the sentences that carry a generated campaign's clues
engine/         the days, the earnings, and the search for a good plan
play/           reads commands, keeps the episode's state, and prints it
grading/        the score and the retrospective
generator/      campaigns from seeds
players/        the scripted agents, and hints
validation/     the exploits, the fit to real teams, and the manual's tables
"""
