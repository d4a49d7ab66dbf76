# The upload lab's course: RustFS, Polaris, Trino, and Spark through Spark Connect.
# Change the addresses to yours. See docs/environments.md for every key.
name: the course lakehouse

storage:
  endpoint: http://localhost:9000
  bucket: ${ACCOUNT}-lake
  access-key: ${S3_ACCESS_KEY}
  secret-key: ${S3_SECRET_KEY}

catalog:
  name: ${ACCOUNT}_lake
  aliases: [my]
  uri: http://localhost:8181/api/catalog
  warehouse: ${ACCOUNT}_lake
  credential: ${POLARIS_CLIENT_ID}:${POLARIS_CLIENT_SECRET}
  scope: PRINCIPAL_ROLE:ALL
  realm: POLARIS

trino:
  url: http://localhost:8080
  user: ${ACCOUNT}

spark:
  mode: connect
  url: sc://localhost:15002
  # The course's notebooks define the catalogs for each learner, so this file does the same.
  settings: file

shared:
  bucket: demo-bucket
  catalog: iceberg

# Describe these as the learner is described above to run the scenarios on access.
classmate: absent
manager: absent
