FROM debian:bookworm-slim

RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates python3-venv \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --system --uid 999 --user-group --home-dir /data casino \
    && install -d -m 700 -o casino -g casino /data

# The dependencies come first, so that a change of the code does not install them again.
COPY requirements.txt requirements.lock /src/
RUN python3 -m venv /opt/casino \
    && /opt/casino/bin/pip install --no-cache-dir -r /src/requirements.txt -c /src/requirements.lock
COPY . /src/
RUN /opt/casino/bin/pip install --no-cache-dir --no-deps /src

ENV PATH=/opt/casino/bin:/usr/bin:/bin
ENV CASINO_DATA_DIR=/data CASINO_HOST=0.0.0.0 CASINO_URL=http://localhost:8000
USER casino
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=5m CMD ["python", "-c", "import os, urllib.request as web; web.urlopen('http://localhost:' + os.environ.get('CASINO_PORT', '8000') + '/healthz')"]
ENTRYPOINT ["casino"]
CMD ["serve"]
