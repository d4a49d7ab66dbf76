from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()


def tidy(item):
    print("tidying", item)
    return item.swapcase()


def load():
    spark.sql("CREATE NAMESPACE lake.shop")
    raw = spark.read.csv("orders.csv", header=True, inferSchema=True)
    raw.where("status != 'open'").withColumn("item", F.udf(tidy)("item")).writeTo("lake.shop.orders").create()


# Answer to question #1
def first():
    for row in spark.sql("SELECT item, sum(price) AS total FROM lake.shop.orders GROUP BY 1").collect():
        print(f"{row.item:>10}: " + str(row.total))


# Task 3
def stage():
    spark.sql("ALTER TABLE lake.shop.orders CREATE BRANCH audit")
    spark.sql("DELETE FROM lake.shop.orders.branch_audit WHERE price < 15")
    spark.sql("CALL lake.system.fast_forward('shop.orders', 'main', 'audit')")
    spark.sql("ALTER TABLE lake.shop.orders DROP BRANCH audit")


if __name__ == "__main__":
    load()
    first()
    stage()
    spark.sql("SELECT sum(price) FROM lake.shop.orders").show()
    spark.stop()
