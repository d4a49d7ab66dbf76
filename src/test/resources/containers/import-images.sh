#!/usr/bin/env bash
# Makes stand-ins for the MinIO and Trino images from the real programs, with the published
# images' paths, ports and users. Arguments: MinIO's bin folder, Trino's home, a JDK 25.
set -euo pipefail
minio=$1 trino=$2 jdk=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Copies the shared libraries of some programs into a root folder.
libraries() {
  local root=$1
  shift
  { ldd "$@" 2>/dev/null | grep -oE '\s/(usr/)?lib(64)?/[^ ]+' || true; } | sort -u | while read -r library; do
    case $library in "$jdk"/*) ;; *) install -D "$library" "$root$library" ;; esac
  done
}

base() {
  local root=$1 program
  mkdir -p "$root"/{etc,usr/bin} && install -d -m 1777 "$root/tmp" && ln -s usr/bin "$root/bin"
  for program in bash sh env cat dirname arch uname tr readlink grep; do
    install "$(type -P $program)" "$root/usr/bin/"
  done
  libraries "$root" "$root"/usr/bin/*
  printf 'root:x:0:0::/root:/bin/sh\ntrino:x:1000:1000::/home/trino:/bin/sh\n' >"$root/etc/passwd"
  printf 'root:x:0:\ntrino:x:1000:\n' >"$root/etc/group"
}

root=$work/minio
base "$root"
mkdir "$root/data" "$root/root"
install "$minio/minio" "$minio/mc" "$root/usr/bin/"
libraries "$root" "$root/usr/bin/minio" "$root/usr/bin/mc"
tar -C "$root" -cf "$work/minio.tar" .
podman import -q --change 'ENTRYPOINT ["/usr/bin/minio"]' --change 'EXPOSE 9000' "$work/minio.tar" localhost/minio:test

root=$work/trino
base "$root"
mkdir -p "$root"/{usr/lib/jvm,etc/trino/catalog,data/trino,home/trino}
cp -rL "$jdk" "$root/usr/lib/jvm/jdk" 2>/dev/null || true
cp -a "$trino" "$root/usr/lib/trino"
libraries "$root" "$jdk/bin/java" "$jdk"/lib/*.so "$jdk"/lib/server/*.so /usr/bin/apt-get
printf 'coordinator=true\nnode-scheduler.include-coordinator=true\ndiscovery.uri=http://localhost:8080\n' >"$root/etc/trino/config.properties"
printf 'node.environment=docker\nnode.data-dir=/data/trino\n' >"$root/etc/trino/node.properties"
printf -- '-Xmx2g\n-XX:TieredStopAtLevel=1\n-Djdk.attach.allowAttachSelf=true\n' >"$root/etc/trino/jvm.config"
chown -R 1000:1000 "$root"/{usr/lib/trino,etc/trino,data/trino,home/trino}
tar -C "$root" -cf "$work/trino.tar" .
podman import -q --change 'USER trino:trino' --change 'EXPOSE 8080' --change 'ENV PATH=/usr/bin:/usr/lib/jvm/jdk/bin' \
  --change 'CMD ["/usr/lib/trino/bin/launcher", "run", "--etc-dir", "/etc/trino"]' "$work/trino.tar" localhost/trino:476
