#!/usr/bin/env bash
# Runs a command beside a Podman service whose store is the folder $1.
# Call it under "unshare --mount", and with --net too if containers are to get a network of their
# own, so that the machine's network is untouched.
set -euo pipefail
store=$1
shift

ip link show lo | grep -q UP || ip link set lo up
runtime=$(mktemp -d)
cat >"$runtime/containers.conf" <<CONF
[containers]
default_ulimits = ["nofile=16384:16384", "nproc=4096:4096"]
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "none"
[network]
network_backend = "netavark"
network_config_dir = "$runtime/networks"
CONF
export CONTAINERS_CONF=$runtime/containers.conf

podman --root "$store/root" --runroot "$store/run" --tmpdir "$store/tmp" \
  system service --time 0 "unix://$runtime/podman.sock" >"$runtime/service.log" 2>&1 &
service=$!
export CONTAINER_HOST=unix://$runtime/podman.sock DOCKER_HOST=unix://$runtime/podman.sock
export TESTCONTAINERS_HOST_OVERRIDE=127.0.0.1 TESTCONTAINERS_RYUK_DISABLED=true TESTCONTAINERS_CHECKS_DISABLE=true
trap 'podman rm --all --force >/dev/null; kill $service; wait; rm -rf "$runtime" 2>/dev/null || true' EXIT

timeout 60 bash -c 'until podman version >/dev/null 2>&1; do sleep 0.1; done'
"$@"
