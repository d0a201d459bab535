# From the top of the clone. Give the machine's address, and keep each port's number:
#
#   docker build -f deploy/Dockerfile -t shelter .
#   docker run --init -v shelter:/data -p 8443:8443 -p 8444:8444/udp -e SHELTER_PUBLIC_IP=192.168.1.5 shelter

FROM python:3.14-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY shelter shelter
RUN python -m venv /opt/shelter \
    && /opt/shelter/bin/pip install --no-cache-dir --constraint constraints.txt ".[voice]"

FROM python:3.14-slim
RUN useradd --uid 10001 --no-create-home --home-dir /data shelter \
    && install -d -o shelter -m 700 /data
COPY --from=build /opt/shelter /opt/shelter
COPY deploy/healthcheck.py /opt/shelter/
ENV PATH=/opt/shelter/bin:$PATH SHELTER_DATA_DIR=/data
USER shelter
WORKDIR /data
VOLUME /data
EXPOSE 8080 8443 8444 8444/udp
HEALTHCHECK --start-period=30s CMD ["python", "/opt/shelter/healthcheck.py"]
CMD ["shelter", "serve"]
