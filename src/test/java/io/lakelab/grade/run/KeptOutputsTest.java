package io.lakelab.grade.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakelab.grade.model.ShownOutput;
import io.lakelab.page.Cell;
import io.lakelab.program.Output;
import io.lakelab.table.Column;
import io.lakelab.table.Rows;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("quick")
class KeptOutputsTest {
  private static final Cell SCRIPT = Cell.script("", "App.py");

  @Test
  void aKeyIsMaskedBeforeItsTextIsCut() {
    KeptOutputs kept = new KeptOutputs(text -> text.replace("madeUpKey123", "****"));
    kept.add(SCRIPT, List.of(new Output.Text("x".repeat(4990) + "madeUpKey123" + "y".repeat(99))));
    assertThat(kept.all().get(0).text()).hasSize(5000).endsWith("x****yyy...");
  }

  @Test
  void whatIsPastTheLimitsIsCounted() {
    Rows rows = new Rows(List.of(new Column("n", "bigint")));
    IntStream.range(0, 50).forEach(n -> rows.add(List.of(n)));
    KeptOutputs kept = new KeptOutputs(text -> text);
    kept.add(SCRIPT, Collections.nCopies(3, new Output.Picture("A".repeat(1 << 20))));
    kept.add(SCRIPT, List.of(new Output.Table("", Output.Table.Style.SPARK, rows, 20, false)));

    assertThat(kept.all())
        .extracting(ShownOutput::text)
        .containsExactly(
            "", "", "Only the beginning of the table is shown.", "Outputs past the limits: 1");
    assertThat(kept.all().get(2).table()).hasSize(21).startsWith(List.of("n"), List.of("0"));
  }
}
