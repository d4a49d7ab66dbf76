@import io.lakelab.grade.Feedback
@import io.lakelab.grade.Mark
@import io.lakelab.report.Html
@param Mark mark
@param String lab
@template.page(title = mark.student().name() + ": " + lab, body = @`
<header class="verdict ${Html.style(Feedback.tone(mark))}">
  <h1>${mark.brief()}</h1>
  <p><strong>${mark.student().name()}</strong> · ${lab}${mark.student().late() ? " · late" : ""}</p>
</header>
<section class="card">@template.mark(mark = mark)</section>
`)
