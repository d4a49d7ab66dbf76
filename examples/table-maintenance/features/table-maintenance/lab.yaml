title: Looking after an Iceberg table
bucket: shop-lake
catalog: shop
namespace: sales
fixtures:
  orders.json: orders.json
