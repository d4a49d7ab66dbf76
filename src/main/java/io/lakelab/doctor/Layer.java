package io.lakelab.doctor;

import java.util.List;

/** The layers of a lakehouse, in the order in which they are probed. */
enum Layer {
  STORAGE("Storage"),
  CATALOG("Catalog"),
  SPARK("Spark"),
  TRINO("Trino"),
  ROUND_TRIP("Round trip"),
  LAB("The lab's own names");

  private final String label;

  Layer(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  /** The layers without which a probe of this one would fail for no fault of its own. */
  List<Layer> foundations() {
    return switch (this) {
      case STORAGE, CATALOG -> List.of();
      case SPARK, TRINO, LAB -> List.of(STORAGE, CATALOG);
      case ROUND_TRIP -> List.of(STORAGE, CATALOG, SPARK, TRINO);
    };
  }
}
