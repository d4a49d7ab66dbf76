# %% Set up
# lakelab: given
from pyspark.sql import functions as F

spark.sql("CREATE NAMESPACE IF NOT EXISTS lake.shop")
raw = spark.read.csv("s3a://shop/raw/orders.csv", header=True, inferSchema=True)

# %% 1. Load (40 points)
# Keep the paid orders, with the time of the load.
paid = raw.where("status = 'paid'").withColumn("loaded_at", F.current_timestamp())
paid.writeTo("lake.shop.orders").create()
spark.sql("ALTER TABLE lake.shop.orders CREATE TAG loaded")

# %% 2. The dear ones (10 points)
spark.table("lake.shop.orders").where("price > 20").select("id").createOrReplaceTempView("dear")

# %% 3. Tax (10 points)
def with_tax(price):
    return price * 1.25

# %%
# lakelab: check
[with_tax(0), with_tax(8)]

# %% Q1. What does each item bring in? (20 points)
spark.sql("SELECT item, sum(price) AS total FROM lake.shop.orders GROUP BY item ORDER BY total DESC").show()

# %% Q2. What is the mean price? (20 points)
mean = spark.table("lake.shop.orders").agg(F.avg("price")).first()[0]
round(mean, 2)

# %% Q3. Pick an order
spark.sql("SELECT rand()").show()
