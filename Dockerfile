FROM python:3.11-slim-bookworm

# bubblewrap and nodejs run generated code; libosmesa6 renders robots' cameras.
RUN apt-get update \
    && apt-get install -y --no-install-recommends bubblewrap libosmesa6 nodejs \
    && rm -rf /var/lib/apt/lists/*

ARG EXTRAS=all
RUN --mount=target=/source,rw \
    pip install --no-cache-dir --constraint /source/constraints.txt "/source[${EXTRAS}]"

RUN useradd --uid 1000 --create-home gradelab && install -d -o gradelab -m 700 /data
USER gradelab
ENV GRADELAB_HOME=/data HF_HOME=/data/models
VOLUME /data
EXPOSE 8000
CMD ["gradelab", "serve", "--host", "0.0.0.0"]
