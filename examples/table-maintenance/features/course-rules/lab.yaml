title: The course's own rules for tables
bucket: shop-lake
catalog: shop
namespace: sales
steps: [org.example.CourseSteps]
