import io
import struct
import warnings

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageCms

from accounts.logos import encode_logo
from accounts.models import Action, Branding, Event, StartingMoney
from core import guards
from games.audit import services as audit_services
from tests.support.audits import codes
from tests.support.mail import delivered
from tests.support.players import Player, sign_up


def save(operator, **fields):
    form = {"name": "Casino", "grant": "1000", "refill": "1000", "reason": "A test."}
    return operator.client.post("/admin/site/save/", form | fields, follow=True).text


def picture(kind, size=(300, 200), after=b""):
    file = io.BytesIO()
    Image.new("RGB", size, "red").save(file, kind)
    return SimpleUploadedFile("logo.png", file.getvalue() + after)


def test_the_name_and_the_welcome_reach_pages_and_mail_as_text(operator, client, smtp):
    save(operator, name="Ship & <Anchor>", welcome="Ahoy, <i>all</i>", grant="$2,500")
    lobby = client.get("/").text
    for words in ("· Ship &amp; &lt;Anchor&gt;", "Ahoy, &lt;i&gt;all", "with $2,500 in play"):
        assert words in lobby
    assert client.get("/manifest.webmanifest").json()["name"] == "Ship & <Anchor>"
    sign_up(client)
    mail = delivered(smtp)[0]
    assert mail["Subject"].startswith("[Ship & <Anchor>] ")
    assert "Ahoy, <i>all</i>" in mail.get_content()
    assert Event.objects.get(action=Action.SITE_CHANGED).before["name"] == "Casino"
    assert Event.objects.get(action=Action.AMOUNTS_CHANGED).after["grant_cents"] == 2500_00


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
def test_a_logo_is_encoded_anew(operator, client, kind):
    save(operator, logo=picture(kind, after=b"hidden words"))
    address = client.get("/manifest.webmanifest").json()["icons"][-1]["src"]
    served = client.get(address).content
    assert b"hidden words" not in served
    assert (Image.open(io.BytesIO(served)).format, served[16:24]) == ("PNG", b"\0\0\2\0" * 2)
    save(operator, remove_logo="on")
    assert client.get(address).status_code == 404


def encoded(picture, kind, **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return Image.open(io.BytesIO(encode_logo(file.getvalue())))


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
def test_a_logo_with_damaged_exif_keeps_its_picture(kind):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A camera", 0x011A: 72.0})  # 6 is a quarter turn
    whole, picture = exif.tobytes(), Image.new("RGB", (8, 4), "white")
    assert encoded(picture, kind, exif=whole).getbbox() == (128, 0, 384, 512)
    for at in range(6, len(whole), 3):
        for damaged in (whole[:at], *(whole[:at] + b + whole[at + 1 :] for b in (b"\2", b"\xff"))):
            with warnings.catch_warnings(action="ignore"):
                assert encoded(picture, kind, exif=damaged).getpixel((256, 256))[3] == 255


def display_p3():
    """sRGB's profile has the same curves and white, so only its three primaries are replaced."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, xyz in {
        b"rXYZ": (0.51512, 0.24120, -0.00105),
        b"gXYZ": (0.29198, 0.69225, 0.04189),
        b"bXYZ": (0.15710, 0.06657, 0.78407),
    }.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(each * 65536) for each in xyz))
    return bytes(profile)


def test_a_logo_in_display_p3_keeps_its_colour_and_its_transparency():
    srgb_red_in_p3 = Image.new("RGBA", (8, 8), (234, 51, 35, 255))
    srgb_red_in_p3.paste((0, 0, 0, 0), (0, 0, 8, 2))
    logo = encoded(srgb_red_in_p3, "png", icc_profile=display_p3())
    assert logo.getpixel((256, 480)) == pytest.approx((255, 0, 0, 255), abs=3)
    assert logo.getpixel((256, 0))[3] == 0
    as_it_is = encoded(srgb_red_in_p3, "png", icc_profile=b"not a profile")
    assert as_it_is.getpixel((256, 480)) == (234, 51, 35, 255)


def test_a_logo_of_16_bit_greys_keeps_them():
    file = io.BytesIO()
    Image.new("I;16", (8, 8), 100 * 257).save(file, "png")
    logo = Image.open(io.BytesIO(encode_logo(file.getvalue())))
    assert logo.getpixel((9, 9)) == (
        100,
        100,
        100,
        255,
    )


@pytest.mark.parametrize(
    ("logo", "cause"),
    [
        (picture("gif"), "not a PNG, JPEG or WebP"),
        (SimpleUploadedFile("logo.png", b"<svg/>"), "not a PNG, JPEG or WebP"),
        (SimpleUploadedFile("logo.png", picture("png").read()[:99]), "or it is damaged"),
        (picture("png", (4097, 1)), "4,096 pixels wide and high at most"),
        (picture("png", after=bytes(500_000)), "500 kB at most"),
    ],
)
def test_a_bad_logo_is_refused_with_its_cause_and_nothing_typed_is_lost(operator, logo, cause):
    page = save(operator, name="The Ship", logo=logo)
    assert cause in page
    assert 'value="The Ship"' in page
    assert not Branding.objects.exists()


def test_the_audit_checks_each_grant_and_refill_by_the_amounts_then_in_force(operator):
    save(operator, grant="50", refill="200")
    late = Player("late")
    assert (operator.balance_cents, late.balance_cents) == (1000_00, 50_00)
    operator.look_after(late, "adjust", direction="debit", amount="49")
    late.post("me/refill/", {})
    assert late.balance_cents == 200_00
    save(operator, grant="75", refill="300")
    assert codes(audit_services.finish(audit_services.begin_today())) == set()
    with guards.lifted():
        StartingMoney.objects.filter(grant_cents=50_00).update(grant_cents=60_00, refill_cents=1)
    assert (
        audit_services.finish(audit_services.begin_today())
        .findings.filter(player_id=late.user.pk)
        .count()
        == 2
    )


def test_a_shared_link_has_a_title_and_a_picture(client, db):
    page = client.get("/caribbean-stud/").text
    assert '"og:title" content="Play Caribbean Stud at Casino"' in page
    assert '"og:image" content="http://testserver/static/art/preview-caribbean-stud.jpg"' in page
