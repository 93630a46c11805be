from django.apps import AppConfig


class BoardsConfig(AppConfig):
    name = "planning.boards"

    def ready(self) -> None:
        from planning.boards.playing import BoardTasks
        from sprintboard.episodes.plugins import register_private_tasks

        register_private_tasks(BoardTasks())
