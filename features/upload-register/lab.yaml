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
