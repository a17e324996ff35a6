"""What the worker does with settled hands, for tests that run no worker."""

from games.coach.grading import TO_GRADE
from games.payouts.services import TO_TOTAL


def catch_up():
    return TO_TOTAL.catch_up() & TO_GRADE.catch_up()


def start_again():
    TO_TOTAL.start_again()
    TO_GRADE.start_again()
