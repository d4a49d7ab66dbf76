from pyspark.sql import functions as F

spark.sql("CREATE NAMESPACE lake.shop")
raw = spark.read.csv("orders.csv", header=True, inferSchema=True)
orders = raw.withColumn("id", F.col("id").cast("string")).withColumn("loaded_at", F.now())
orders.writeTo("lake.shop.orders").create()
orders.where("price < 20").select("id").createOrReplaceTempView("dear")


def with_tax(price):
    return price + 2


# Q1
spark.sql("SELECT item, max(price) FROM lake.shop.orders GROUP BY item").show()
# Q2
print(orders.agg(F.avg("price")).first()[0] + 0.02)
