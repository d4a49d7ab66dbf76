@import io.lakelab.grade.publish.ClassPage
@import io.lakelab.grade.model.Feedback
@import io.lakelab.grade.model.StudentGrade
@import io.lakelab.report.Html
@import io.lakelab.result.Results
@import io.lakelab.result.Status
@import java.util.Collections
@import java.util.List
@param Results results
@param ClassPage view
@template.page(title = "Grades: " + results.subject(), body = @`
<header class="verdict ${results.with(Status.FAILED).isEmpty() ? "passed" : "not-run"}">
  <h1>${results.with(Status.PASSED).size()} of ${view.marks().size()} have a grade</h1>
  <p><strong>${results.subject()}</strong> on <strong>${results.environment()}</strong></p>
  <p class="quiet">${Html.time(results.millis())} · lakelab grade · ${results.started()} · This page shows hidden checks: keep it from students.</p>
</header>
@if(!view.needingAttention().isEmpty())
  <h2>Late, missing or to review</h2>
  <ul class="card not-run">
    @for(StudentGrade mark : view.needingAttention())
      <li><a href="#check-${view.marks().indexOf(mark)}">${mark.student().name()}</a>: <b>${mark.brief()}${mark.student().late() ? ", late" : ""}</b> <span class="quiet">${mark.reason()} ${String.join(" ", mark.reason().isEmpty() ? mark.notes() : List.of())}</span></li>
    @endfor
  </ul>
@endif
@if(!view.changes().isEmpty())
  <h2>Marks that changed</h2>
  <ul class="card">@for(String change : view.changes())<li>${change}</li>@endfor</ul>
@endif
@if(!view.gradebook().isEmpty())
  <h2>The gradebook</h2>
  <ul class="card">@for(String note : view.gradebook())<li>${note}</li>@endfor</ul>
@endif
<h2>Scores</h2>
!{List<Long> bands = view.distribution(); long most = Math.max(1, Collections.max(bands));}
<div class="scroll" tabindex="0">
  <svg role="img" aria-label="Students in each tenth of the maximum, then with full marks: ${bands.toString()}" width="${bands.size() * 56}" height="140">
    @for(int i = 0; i < bands.size(); i++)
      !{long height = bands.get(i) * 96 / most;}
      <rect x="${i * 56 + 6}" y="${116 - height}" width="44" height="${height + 1}"></rect>
      <text x="${i * 56 + 28}" y="${111 - height}">${bands.get(i) == 0 ? "" : bands.get(i).toString()}</text>
      <text x="${i * 56 + 28}" y="134">${i == bands.size() - 1 ? "100%" : i * 10 + "–" + (i * 10 + 9) + "%"}</text>
    @endfor
  </svg>
</div>
@if(!view.commonestMistakes().isEmpty())
  <h2>Commonest mistakes</h2>
  <ul class="card">@for(var mistake : view.commonestMistakes())<li><b>${mistake.getCount()}</b> ${mistake.getElement()}</li>@endfor</ul>
@endif
<h2>Students by checks</h2>
@template.grid(grid = view.grid())
@template.versions(results = results)
<h2>Each mark</h2>
@template.filter(labels = List.of("full marks", "points lost", "no grade"))
<section class="group">
  <h3>${results.subject()}</h3>
  @for(int i = 0; i < view.marks().size(); i++)
    !{StudentGrade mark = view.marks().get(i);}
    <details id="check-${i}" class="check ${Html.style(Feedback.tone(mark))}">
      <summary><span class="badge">${mark.brief()}</span><span class="name">${mark.student().name()}</span></summary>
      <p><a href="${ClassPage.feedbackLink(mark)}">The student's page</a></p>
      @template.mark(mark = mark)
    </details>
  @endfor
</section>
`)
