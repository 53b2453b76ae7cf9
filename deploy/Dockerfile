# From the repository's root: docker build --file deploy/Dockerfile --tag boundary-judge .
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY boundaries boundaries
COPY connectors connectors
COPY judge judge
RUN python -m venv /opt/boundary-judge \
    && /opt/boundary-judge/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.11-slim
RUN apt-get update && apt-get install --yes --no-install-recommends git openssh-client \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin judge \
    && install --directory --owner judge --group judge --mode 0700 /var/lib/boundary-judge
COPY --from=build /opt/boundary-judge /opt/boundary-judge
ENV PATH=/opt/boundary-judge/bin:$PATH JUDGE_CONFIG=/etc/boundary-judge/config.toml
USER 10001:10001
VOLUME /var/lib/boundary-judge
EXPOSE 8740
HEALTHCHECK --interval=1m --timeout=20s --start-period=2m \
    CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:8740/healthz', timeout=15, trust_env=False).raise_for_status()"]
ENTRYPOINT ["judge"]
CMD ["serve"]
