# The whole kit with its engines, Python and sandbox, ready to run offline. See docs/install.md.
# The base is any Debian 12 image that has micromamba on its PATH.
ARG BASE=docker.io/mambaorg/micromamba:2-debian12-slim
FROM ${BASE}

USER root
RUN apt-get update \
 && apt-get install -y --no-install-recommends bubblewrap ca-certificates openjdk-17-jdk-headless maven \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home --uid 2000 lakelab

USER lakelab
ENV HOME=/home/lakelab LANG=C.UTF-8 MAMBA_ROOT_PREFIX=/home/lakelab/.mamba
COPY --chown=lakelab . /home/lakelab/kit
WORKDIR /home/lakelab/kit

# One run of each kind fills the cache. The class archives are written just after it ends.
RUN ./lakelab handout features/upload-register/handout.md --lab upload-register --trusted \
 && printf '~~~python\nimport pyiceberg\n~~~\n' > /tmp/packages.md && ./lakelab handout /tmp/packages.md --trusted \
 && timeout 600 sh -c 'while ls ~/.cache/lakelab/archives/*/dump.args >/dev/null 2>&1; do sleep 1; done' \
 && micromamba clean --all --yes --quiet \
 && rm -rf reports/handout

WORKDIR /course
ENTRYPOINT ["/home/lakelab/kit/lakelab"]
