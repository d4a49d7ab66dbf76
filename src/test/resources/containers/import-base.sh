#!/usr/bin/env bash
# Makes a Debian base image with micromamba, which reaches the same package servers as this machine.
set -euo pipefail
root=$(mktemp -d)
trap 'rm -rf "$root" "$root.tar"' EXIT
chmod 755 "$root"

debootstrap --variant=minbase --include=ca-certificates bookworm "$root" >/dev/null
install "$(type -P micromamba)" "$root/usr/local/bin/"
cp -rL /usr/local/share/ca-certificates "$root/usr/local/share/"
chroot "$root" update-ca-certificates >/dev/null
tar -C "$root" -cf "$root.tar" .
podman import -q --change 'ENV PATH=/usr/local/bin:/usr/bin:/usr/sbin:/bin' \
  --change 'ENV SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt' "$root.tar" localhost/base:test
