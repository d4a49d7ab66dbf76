package io.lakelab.environment.existing;

import io.lakelab.engine.Lake;
import io.lakelab.engine.Need;
import io.lakelab.engine.Scope;
import io.lakelab.engine.Site;
import io.lakelab.lab.Lab;
import io.lakelab.process.Terminal;
import io.lakelab.result.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The lakes that are out. Any that are still out when the run is interrupted are taken back. */
final class Loans implements AutoCloseable {
  /** How long a scenario gets to end by itself, so that nothing is written after the clean-up. */
  private static final Duration GRACE = Duration.ofSeconds(15);

  private final Terminal terminal;
  private final boolean sparkMayDiffer;
  private final List<Loan> out = new ArrayList<>();
  private boolean closed;

  Loans(Terminal terminal, boolean sparkMayDiffer) {
    this.terminal = terminal;
    this.sparkMayDiffer = sparkMayDiffer;
  }

  synchronized Lake lend(Site site, Lab lab, Set<Need> needs) {
    if (closed) {
      throw Problem.unreachable("The run has been stopped.");
    }
    Scope scope = Scope.fresh(lab);
    Loan loan = new Loan(site, scope, Ledger.open(scope), terminal, sparkMayDiffer);
    loan.save();
    out.removeIf(Loan::isReturned);
    out.add(loan);
    return new Lake(site, scope, lab, needs, loan);
  }

  @Override
  public synchronized void close() {
    closed = true;
    for (Loan loan : out) {
      if (!loan.isReturned()) {
        terminal.line("Removing what this run made. If that is cut short, run lakelab clean.");
        if (!loan.isReturnedWithin(GRACE)) {
          loan.reclaim();
        }
      }
    }
  }
}
