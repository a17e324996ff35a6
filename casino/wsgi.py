import os

from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application

from casino.outages import drop_a_dead_connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

application = get_wsgi_application()
request_started.connect(drop_a_dead_connection)
