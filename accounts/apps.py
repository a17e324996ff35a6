from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import post_migrate, post_save

from core import guards


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.account import signals as account
        from allauth.mfa import signals as mfa
        from django.contrib.auth.signals import user_logged_in

        from accounts.adapters import after_a_reset, log_a_changed_sign_in, log_wrong_code
        from accounts.services import installation, profile, time_outs

        # Signals are used because allauth has no other hooks for these events.
        mfa.authentication_failed.connect(log_wrong_code)
        account.password_reset.connect(after_a_reset)
        for change in (
            *(account.password_changed, account.password_reset, account.email_changed),
            *(mfa.authenticator_added, mfa.authenticator_removed, mfa.authenticator_reset),
        ):
            change.connect(log_a_changed_sign_in)
        post_save.connect(time_outs.follow_a_new_address, sender=self.get_model("User"))
        user_logged_in.connect(profile.open_at_first_sign_in)
        post_migrate.connect(installation.repair_guards, sender=self)
        post_migrate.connect(installation.after_migrate, sender=self)
        checks.register(guards.check, checks.Tags.database)
