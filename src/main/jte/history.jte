@import io.lakelab.report.SnapshotGraph
@import io.lakelab.result.SnapshotHistory
@param SnapshotHistory history
!{SnapshotGraph graph = SnapshotGraph.of(history);}
@if(!graph.nodes().isEmpty())
<figure>
  <figcaption>Snapshots of <b>${history.table()}</b></figcaption>
  <div class="scroll" tabindex="0">
    <svg role="img" aria-label="${graph.description()}" width="${graph.width()}" height="${graph.height()}">
      @for(SnapshotGraph.Node node : graph.nodes())@if(!node.edge().isEmpty())<path d="${node.edge()}"></path>@endif@endfor
      @for(SnapshotGraph.Node node : graph.nodes())
        <g class="${node.snapshot().live() ? "live" : "past"}">
          <title>Snapshot ${node.snapshot().id()}</title>
          <circle cx="${node.x()}" cy="${node.y()}" r="13"></circle>
          <text class="number" x="${node.x()}" y="${node.y() + 4}">${node.number()}</text>
          <text x="${node.x()}" y="${node.y() + 32}">${node.snapshot().operation()} · ${node.snapshot().engine()}</text>
          <text x="${node.x()}" y="${node.y() + 48}">${node.snapshot().records()} records</text>
        </g>
      @endfor
    </svg>
  </div>
</figure>
@endif
