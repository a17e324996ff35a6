from django.apps import AppConfig


class AuditConfig(AppConfig):
    name = "games.audit"

    def ready(self) -> None:
        from accounts import outbox
        from games.audit import mail

        outbox.register(mail.SENDER, outbox.Sender(mail.write_mail, mail.record_delivery))
