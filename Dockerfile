FROM python:3.11-slim AS build
WORKDIR /source
COPY requirements.txt .
RUN python -m venv /opt/sprintboard && /opt/sprintboard/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/sprintboard/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
# A Hugging Face Space runs its container as user 1000.
RUN useradd --uid 1000 --create-home sprintboard && install -d -o sprintboard /data
COPY --from=build /opt/sprintboard /opt/sprintboard
ENV PATH=/opt/sprintboard/bin:$PATH SPRINTBOARD_HOME=/data SPRINTBOARD_LOG_FORMAT=json
USER 1000
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/health', timeout=5)"]
CMD ["sprintboard", "serve", "--host", "0.0.0.0", "--port", "8000"]
