# From the root of the repository: docker build --file deploy/Dockerfile --tag tablee .
FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/tablee
COPY requirements/postgres.txt /source/requirements/
RUN /opt/tablee/bin/pip install --no-cache-dir --require-hashes --requirement /source/requirements/postgres.txt
COPY . /source
RUN /opt/tablee/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim-bookworm
RUN useradd --system --uid 900 tablee && install --directory --owner tablee --mode 700 /data
COPY --from=build /opt/tablee /opt/tablee
ENV PATH=/opt/tablee/bin:$PATH TABLEE_DATA=/data
USER tablee
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["tablee"]
CMD ["serve", "--host", "0.0.0.0"]
