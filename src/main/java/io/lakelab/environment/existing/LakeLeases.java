package io.lakelab.environment.existing;

import io.lakelab.engine.Endpoints;
import io.lakelab.engine.Lake;
import io.lakelab.engine.LakeNames;
import io.lakelab.engine.Need;
import io.lakelab.lab.Lab;
import io.lakelab.process.Terminal;
import io.lakelab.result.LakelabException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The lakes that are out. Any that are still out when the run is interrupted are taken back. */
final class LakeLeases implements AutoCloseable {
  /** How long a scenario gets to end by itself, so that nothing is written after the clean-up. */
  private static final Duration GRACE = Duration.ofSeconds(15);

  private final Terminal terminal;
  private final boolean sparkMayDiffer;
  private final List<LakeLease> out = new ArrayList<>();
  private boolean closed;

  LakeLeases(Terminal terminal, boolean sparkMayDiffer) {
    this.terminal = terminal;
    this.sparkMayDiffer = sparkMayDiffer;
  }

  synchronized Lake lend(Endpoints endpoints, Lab lab, Set<Need> needs) {
    if (closed) {
      throw LakelabException.unreachable("The run has been stopped.");
    }
    LakeNames lakeNames = LakeNames.fresh(lab);
    LakeLease lease =
        new LakeLease(
            endpoints, lakeNames, CleanupManifest.open(lakeNames), terminal, sparkMayDiffer);
    lease.save();
    out.removeIf(LakeLease::isReturned);
    out.add(lease);
    return new Lake(endpoints, lakeNames, lab, needs, lease);
  }

  @Override
  public synchronized void close() {
    closed = true;
    for (LakeLease lease : out) {
      if (!lease.isReturned()) {
        terminal.line("Removing what this run made. If that is cut short, run lakelab clean.");
        if (!lease.isReturnedWithin(GRACE)) {
          lease.reclaim();
        }
      }
    }
  }
}
