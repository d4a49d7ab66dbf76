# What each submission in mistakes/ must lose, and the mistake that its feedback must name.
wrong-name: {loses: 20, named: The table has another name}
loaded-twice: {loses: «loadPoints»}
delete-missing: {loses: 40, named: The chosen rows are still there}
deletes-again: {loses: 15, named: The delete has no WHERE}
delete-without-where: {loses: 15, named: The delete has no WHERE}
«typesMistake»