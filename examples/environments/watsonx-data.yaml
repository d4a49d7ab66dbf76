# The cars lab's set-up: IBM Cloud Object Storage, and watsonx.data's metastore and Spark.
# Run it in the Spark session's own terminal. See docs/environments.md for every key.
name: watsonx.data

storage:
  # The endpoint must be that of the bucket's region.
  endpoint: https://s3.us-south.cloud-object-storage.appdomain.cloud
  region: us-south
  bucket: ${COS_BUCKET}
  access-key: ${COS_HMAC_ACCESS_KEY}
  secret-key: ${COS_HMAC_SECRET_KEY}

catalog:
  type: hive
  name: ${CATALOG}
  uri: ${METASTORE_URI}

spark:
  mode: home
  home: ${SPARK_HOME}
  # The session knows the catalog already. The lab's script adds the storage settings.
  conf:
    spark.hadoop.fs.s3a.endpoint: https://s3.us-south.cloud-object-storage.appdomain.cloud
    spark.hadoop.fs.s3a.access.key: ${COS_HMAC_ACCESS_KEY}
    spark.hadoop.fs.s3a.secret.key: ${COS_HMAC_SECRET_KEY}

trino:
  absent: watsonx.data has Presto
shared: absent
classmate: absent
manager: absent
