"""Messages of allauth and Django that our catalogues translate again.

Theirs address a player formally, or name a button by another word than our pages do. A catalogue
of ours comes first, and `make messages` puts these in it. No code imports this module.
"""

from django.utils.translation import gettext_noop, ngettext_lazy

gettext_noop("Sign In")
gettext_noop("Sign Up")
gettext_noop("Username")
gettext_noop("Username or email")
gettext_noop(
    "If you have not created an account yet, then please %(link)ssign up%(end_link)s first."
)
gettext_noop("Forgot your password?")
gettext_noop("You have signed out.")
gettext_noop("You have confirmed %(email)s.")
gettext_noop("Enter your password:")
gettext_noop("Please type your current password.")
gettext_noop("You must type the same password each time.")
gettext_noop("Username can not be used. Please use other username.")
gettext_noop("Please Confirm Your Email Address")
gettext_noop(
    'Please confirm that <a href="mailto:%(email)s">%(email)s</a> is an email address for '
    "user %(user_display)s."
)
gettext_noop(
    'This email confirmation link expired or is invalid. Please <a href="%(email_url)s">issue'
    " a new email confirmation request</a>."
)
gettext_noop("Your password has been changed.")
gettext_noop("Your password has been reset.")
gettext_noop("Your email has been changed from %(from_email)s to %(to_email)s.")
gettext_noop("Your email has been confirmed.")
gettext_noop("Email address %(deleted_email)s has been removed from your account.")
gettext_noop("Enter an authenticator code:")
gettext_noop("Use your password")
gettext_noop("Use authenticator app or code")
gettext_noop(
    "You are receiving this email because you, or someone else, tried to access an account "
    "with email %(email)s. However, we do not have any record of such an account in our "
    "database."
)
gettext_noop("This mail can be safely ignored if you did not initiate this action.")
gettext_noop("If it was you, you can sign up for an account using the link below.")
gettext_noop("Are you sure?")
gettext_noop("This action will invalidate your existing codes.")
gettext_noop("You are about to generate a new set of recovery codes for your account.")
gettext_noop("You are about to deactivate authenticator app based authentication. Are you sure?")
gettext_noop(
    "You cannot activate two-factor authentication until you have verified your email address."
)
gettext_noop(
    "You cannot add an email address to an account protected by two-factor authentication."
)
gettext_noop("The email address and/or password you specified are not correct.")
gettext_noop("The username and/or password you specified are not correct.")
ngettext_lazy(
    "Your password must contain at least %(min_length)d character.",
    "Your password must contain at least %(min_length)d characters.",
)
gettext_noop("Your password can’t be too similar to your other personal information.")
gettext_noop("Your password can’t be a commonly used password.")
gettext_noop("Your password can’t be entirely numeric.")
gettext_noop("Enter a valid email address.")
gettext_noop("Enter a number.")
gettext_noop("Ensure this value is less than or equal to %(limit_value)s.")
gettext_noop("Ensure this value is greater than or equal to %(limit_value)s.")
gettext_noop("Select a valid choice. %(value)s is not one of the available choices.")
