FROM python:3.12-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/space-opera \
    && /opt/space-opera/bin/pip install --no-cache-dir -c constraints.txt '.[listener,narrator]' \
    && /opt/space-opera/bin/python -m bot.listener.files /opt/space-opera/listener

FROM python:3.12-slim
RUN useradd --system --uid 10001 space-opera && install -d -o space-opera /data
COPY --from=build /opt/space-opera /opt/space-opera
ENV PATH=/opt/space-opera/bin:$PATH SPACE_OPERA_DB=/data/space-opera.db PYTHONUNBUFFERED=1 \
    SPACE_OPERA_HEALTH_PORT=8080 SPACE_OPERA_LISTENER_DIR=/opt/space-opera/listener XDG_CACHE_HOME=/data/cache
USER space-opera
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=60s \
    CMD python -c "import urllib.request as web; web.urlopen('http://127.0.0.1:$SPACE_OPERA_HEALTH_PORT/health', timeout=5)"
CMD ["space-opera", "run"]
