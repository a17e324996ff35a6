from django.apps import AppConfig


class MonthlyConfig(AppConfig):
    name = "games.monthly"

    def ready(self) -> None:
        from accounts import outbox
        from games.monthly import mail

        outbox.register(mail.SENDER, outbox.Sender(mail.write_mail, mail.record_delivery))
