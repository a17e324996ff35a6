"""Give back its address to each account that lost it by changing an unconfirmed one."""

from typing import Any

from django.db import migrations
from django.utils import timezone
from django.utils.crypto import salted_hmac


def give_back(apps: Any, schema_editor: object) -> None:
    users, addresses = apps.get_model("accounts.User"), apps.get_model("account.EmailAddress")
    for user in users.objects.filter(email="", is_active=True):
        address = addresses.objects.filter(user=user).order_by("verified", "pk").last()
        if address and not users.objects.filter(email__iexact=address.email).exists():
            users.objects.filter(pk=user.pk).update(email=address.email)
            addresses.objects.filter(user=user).update(primary=False)
            addresses.objects.filter(pk=address.pk).update(primary=True)
            tie_time_outs(apps, user, address.email)


def tie_time_outs(apps: Any, user: Any, address: str) -> None:
    wallet = apps.get_model("accounts.Wallet").objects.filter(player=user)
    exclusions = apps.get_model("accounts.Exclusion").objects
    digest = salted_hmac("accounts.exclusion", address.lower(), algorithm="sha256").hexdigest()
    ends = [
        *wallet.filter(timed_out_until__gt=timezone.now()).values_list("timed_out_until"),
        *exclusions.filter(pk=digest, until__gt=timezone.now()).values_list("until"),
    ]
    if ends:
        (until,) = max(ends)
        wallet.update(timed_out_until=until)
        exclusions.update_or_create({"until": until}, pk=digest)


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("accounts", "0003_sitting"),
    ]

    operations = [migrations.RunPython(give_back, migrations.RunPython.noop)]
