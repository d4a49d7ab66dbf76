title: Upload a file and register it as a table

# The names that the handout uses. Features write placeholders in their place.
learner: demouser
bucket: demouser-lake
catalog: demouser_lake
aliases: [my]
namespace: bronze
shared:
  bucket: demo-bucket
  catalog: iceberg

# The files that a learner starts with, and the key of each in the bucket.
fixtures:
  customers.csv: files/source/uploads/customers.csv
  customers.parquet: files/source/uploads/customers.parquet

# What doctor --lab looks for. The lab makes its namespace itself.
prerequisites: [customers.csv]

# What a learner hands in, in the order in which it runs.
submission: [register.ipynb, trino.sql]

# The versions that lakelab release checks.
matrix:
  - {spark: 3.5.4, iceberg: 1.11.0}
  - {spark: 3.5.10, iceberg: 1.11.0}
  - {spark: 4.1.2, iceberg: 1.11.0}
