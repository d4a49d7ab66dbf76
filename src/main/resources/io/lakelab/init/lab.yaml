title: Load «file» into a table and delete rows from it

# The names that the handout uses. Features write placeholders in their place.
bucket: course-bucket
catalog: course
namespace: labs

# The files that a learner starts with, and the key of each in the bucket.
fixtures:
  «file»: «file»

# What a learner hands in, and the constants in it that differ from one learner to the next.
submission: [lab.py]
parameters:
  BUCKET: bucket
  CATALOG: catalog
