@import io.lakelab.grade.model.StudentGrade
@import io.lakelab.program.CodeError
@import io.lakelab.report.Html
@import io.lakelab.result.SnapshotHistory
@param StudentGrade mark
@if(!mark.reason().isEmpty())<p class="message">${mark.reason()}</p>@endif
@if(!mark.override().isEmpty())<p><b>Set by the instructor:</b> ${mark.override()}</p>@endif
@for(String note : mark.notes())<p class="card not-run">${note}</p>@endfor
@for(StudentGrade.Mistake mistake : mark.mistakes())
  <article class="card failed">
    <h3>${mistake.name()}</h3>
    <p>${mistake.advice()}</p>
    @if(!mistake.handout().isEmpty())<p class="quiet">In the handout: ${mistake.handout()}</p>@endif
  </article>
@endfor
<ol class="steps">
  @for(StudentGrade.Item item : mark.items())
    <li class="${Html.style(item.status())}">
      <div class="line">
        <span class="badge">${StudentGrade.text(item.earned())} / ${StudentGrade.text(item.points())}</span>
        <span class="name">${item.name()} <span class="quiet">${item.reason()}</span></span>
      </div>
      @if(item.failure() != null)
        <div class="statement">
          @template.failure(failure = item.failure())
          @if(!item.handout().isEmpty())<p class="quiet">In the handout: ${item.handout()}</p>@endif
        </div>
      @endif
    </li>
  @endfor
</ol>
@if(!mark.errors().isEmpty())
  <h3>Errors while the code ran</h3>
  <p class="quiet">An error costs no points by itself, but may explain what is missing.</p>
  @for(CodeError error : mark.errors())
    <div class="statement">
      <p><b>${error.file()}, line ${error.line()}</b>@if(error.swallowed()) <span class="quiet">(the code caught it and carried on)</span>@endif</p>
      @if(!error.code().isEmpty())<pre>${error.code()}</pre>@endif
      <p class="message">${error.failure().message()}</p>
      @if(error.failure().diagnosis() != null)<p>${error.failure().diagnosis().cause()}</p>@endif
    </div>
  @endfor
@endif
@for(SnapshotHistory history : mark.tables())@template.history(history = history)@endfor
<details>
  <summary class="quiet">What this mark rests on</summary>
  <dl class="diagnosis quiet">
    @if(!mark.submissionHash().isEmpty())<dt>Submission</dt><dd>${mark.submissionHash()}</dd>@endif
    <dt>Rubric</dt><dd>${mark.rubricHash()}</dd>
    @for(SnapshotHistory history : mark.tables())
      <dt>${history.table()}</dt><dd>@for(SnapshotHistory.Entry snapshot : history.snapshots())${snapshot.id()} (${snapshot.operation()})<br>@endfor</dd>
    @endfor
  </dl>
</details>
