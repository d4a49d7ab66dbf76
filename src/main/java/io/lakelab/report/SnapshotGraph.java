package io.lakelab.report;

import static java.util.stream.Collectors.joining;

import io.lakelab.result.SnapshotHistory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where a table's snapshots go in their picture: left to right in time, the live line on top. */
public record SnapshotGraph(List<Node> nodes) {
  private static final int STEP = 130;
  private static final int LANE = 84;
  private static final int MARGIN = 60;

  /** A snapshot at a point, with an SVG path from its parent, which is empty if it has none. */
  public record Node(SnapshotHistory.Entry snapshot, int number, int x, int y, String edge) {}

  public static SnapshotGraph of(SnapshotHistory history) {
    Map<String, Node> placed = new LinkedHashMap<>();
    for (SnapshotHistory.Entry snapshot : history.snapshots()) {
      int x = MARGIN + placed.size() * STEP;
      int y = snapshot.live() ? 20 : 20 + LANE;
      Node parent = snapshot.parent() == null ? null : placed.get(snapshot.parent());
      String edge = parent == null ? "" : "M%s %s L%s %s".formatted(parent.x(), parent.y(), x, y);
      placed.put(snapshot.id(), new Node(snapshot, placed.size() + 1, x, y, edge));
    }
    return new SnapshotGraph(List.copyOf(placed.values()));
  }

  public int width() {
    return 2 * MARGIN + Math.max(0, nodes.size() - 1) * STEP;
  }

  public int height() {
    return nodes.stream().allMatch(node -> node.snapshot().live()) ? LANE : 2 * LANE;
  }

  /** The picture in words, for a screen reader. */
  public String description() {
    return nodes.stream().map(SnapshotGraph::describe).collect(joining("; "));
  }

  private static String describe(Node node) {
    SnapshotHistory.Entry entry = node.snapshot();
    String aside = entry.live() ? "" : ", not in the current history";
    return "%d: %s by %s, %s records%s"
        .formatted(node.number(), entry.operation(), entry.engine(), entry.records(), aside);
  }
}
