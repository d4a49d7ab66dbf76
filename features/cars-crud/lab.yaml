title: From a CSV file to an Iceberg table that you can change

# The names that the handout uses. Features write placeholders in their place.
bucket: cars-lab-bucket
catalog: spark_lab_26
namespace: cars_demo

# The files that a learner starts with, and the key of each in the bucket.
fixtures:
  cars.csv: cars.csv

versions:
  spark: 3.5.4

# What a learner hands in, and the constants in it that differ from one learner to the next.
submission: [App.py]
parameters:
  cos_access_key: access-key
  cos_secret_key: secret-key
  COS_ENDPOINT: endpoint
  BUCKET: bucket
  CATALOG: catalog

# The versions that lakelab release checks.
matrix:
  - {spark: 3.5.4, iceberg: 1.11.0}
  - {spark: 3.5.10, iceberg: 1.11.0}
  - {spark: 4.1.2, iceberg: 1.11.0}
