"""The settings of Django's authentication and of django-allauth."""

from casino.settings import site

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "lobby"

ACCOUNT_ADAPTER = "accounts.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.sign_up.SignupForm",
    "add_email": "accounts.forms.account.AddEmailForm",
    "login": "accounts.forms.sign_in.LoginForm",
    "reset_password": "accounts.forms.sign_in.ResetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if site.smtp else "optional"
ACCOUNT_PREVENT_ENUMERATION = bool(site.smtp)
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = {"password", "mfa"}
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https" if site.is_https else "http"
_forms_sent, _mails_asked_for = (
    [f"{rate[0]}/{rate[1]}s/ip"] if rate else []
    for rate in (site.CASINO_SIGNIN_RATE, site.CASINO_SIGNUP_RATE)
)
# A whole room may share one IP address. This lets each of 100 people slip twice, and no more.
_wrong_guesses = ["250/h/ip", "1000/d/ip"]
ACCOUNT_RATE_LIMITS = {
    "login_failed": ",".join([*(_wrong_guesses if site.CASINO_SIGNIN_RATE else []), "5/5m/key"]),
    "wrong_code": ",".join(_wrong_guesses if site.CASINO_SIGNUP_RATE else []),
    **dict.fromkeys(("login", "signup", "reset_password_from_key"), ",".join(_forms_sent)),
    **dict.fromkeys(("signup_accepted", "guest"), ",".join(_mails_asked_for)),
    "signup_mail": "5/5m/key",
    "reset_password": ",".join([*_mails_asked_for, "5/m/key"]),
}
ALLAUTH_TRUSTED_PROXY_COUNT = site.proxies
MFA_ADAPTER = "accounts.adapters.MFAAdapter"
MFA_FORMS = {"activate_totp": "accounts.forms.sign_in.ActivateTOTPForm"}
MFA_ALLOW_UNVERIFIED_EMAIL = True  # ActivateTOTPForm asks for a confirmed address instead
MFA_TOTP_TOLERANCE = 1  # for a code typed just as it changes
