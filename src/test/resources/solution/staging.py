"""Staging orders"""

# %% Set up
# lakelab: given
from pyspark.sql import functions as F

spark.sql("CREATE NAMESPACE IF NOT EXISTS lake.shop")
raw = spark.read.csv("orders.csv", header=True, inferSchema=True)
assert raw.count() == 60


# %% 1. Tidy (10 points)
def tidy(item):
    return item.upper()


# %%
# lakelab: check
spark.sql("SELECT 'tea' AS item").select(F.udf(tidy)("item"))

# %% 2. Load (20 points)
paid = raw.where("status = 'paid'").withColumn("item", F.udf(tidy)("item"))
paid.writeTo("lake.shop.orders").create()

# %% 3. Stage (20 points)
spark.sql("ALTER TABLE lake.shop.orders CREATE BRANCH audit")
spark.sql("DELETE FROM lake.shop.orders.branch_audit WHERE price < 15")

# %% 4. Publish (10 points)
spark.sql("CALL lake.system.fast_forward('shop.orders', 'main', 'audit')")

# %% Q1. What did each item bring in at first? (25 points)
paid.groupBy("item").sum("price").show()

# %% Q2. What is the total now? (15 points)
total = spark.table("lake.shop.orders").agg(F.sum("price")).first()[0]
print(f"The total is {total:,}")
spark.stop()
