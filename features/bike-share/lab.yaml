title: "Bike share: from raw trips to a report"

# The names that the handout uses. Features write placeholders in their place.
bucket: bike-share
catalog: lake
aliases: []
namespace: [bronze, silver, gold]

# The files that a learner starts with, and the key of each in the bucket.
fixtures:
  corrections.json: raw/corrections.json
  stations.csv: raw/stations.csv
  trips.csv: raw/trips.csv
prerequisites: [corrections.json, stations.csv, trips.csv]

# What a learner hands in, and the constants in it that differ from one learner to the next.
submission: [bike-share.ipynb]
parameters:
  BUCKET: bucket

# The rubric's expected rows and answers come from running this, among the fixtures.
solution: solutions/bike-share.ipynb

# The same files in hidden/ are the second set of data: generated, supplied or none.
hidden-data: generated

# The columns of tables and answers that differ from run to run, and are not compared.
unstable:
