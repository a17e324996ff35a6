"""The WSGI application, for a server of your own.

It needs a proxy in front that holds slow clients.
"""

from django.core.wsgi import get_wsgi_application

from casino.runtime import web_process

web_process.start()
application = get_wsgi_application()
