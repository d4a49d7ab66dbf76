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
