# Runs SCRIPT on a small project in ROOT, with one include at a time.

set(rules support game,support solvers,game,support oracle,game,support harness/core/store,oracle
          harness/solvers/workers,harness/core/store harness/programs/locate/syntax
          harness/programs/locate,harness/programs/locate/syntax,harness/solvers/workers)

# expect(FILE INCLUDED COMPLAINT): with no COMPLAINT the check must pass.
function(expect file included complaint)
  file(REMOVE_RECURSE "${ROOT}")
  foreach(header support/text.h game/reader.h solvers/memoized.h solvers/simd/kernel.h
          solvers/mutants/model.h solvers/mutants/catalogue.h oracle/rules.h harness/cli.h
          harness/core/store/corpus.h harness/solvers/workers/worker.h
          harness/programs/locate/align/layout.h harness/programs/locate/syntax/tree.h
          include/sharkcheck/game/board.h include/sharkcheck/solvers/solver.h
          include/sharkcheck/solvers/registry.h)
    file(WRITE "${ROOT}/${header}" "")
  endforeach()
  file(WRITE "${ROOT}/${file}" "#include <vector>\n#include ${included}  // A remark; and more.\n")
  execute_process(COMMAND ${CMAKE_COMMAND} "-DROOT=${ROOT}" "-DRULES=${rules}"
                          -P "${SCRIPT}" RESULT_VARIABLE failed ERROR_VARIABLE said)
  if(complaint AND NOT (failed AND said MATCHES "${file} includes .*${complaint}"))
    message(SEND_ERROR "${file} got away with including ${included}: ${said}")
  elseif(failed AND NOT complaint)
    message(SEND_ERROR "${file} may include ${included}, but: ${said}")
  endif()
endfunction()

foreach(allowed solvers/memoized.h support/text.h sharkcheck/game/board.h
        sharkcheck/solvers/solver.h)
  expect(solvers/memoized.cpp "\"${allowed}\"" "")
endforeach()
expect(solvers/mutants/table.cpp [["model.h"]] "")
expect(solvers/registry.cpp [["solvers/mutants/catalogue.h"]] "")
expect(oracle/tree.cpp [["game/reader.h"]] "")

foreach(forbidden [["solvers/memoized.h"]] [["memoized.h"]] [["simd/kernel.h"]] [["game/reader.h"]]
        [["oracle/rules.h"]] <oracle/rules.h> [["../oracle/rules.h"]]
        [["sharkcheck/solvers/registry.h"]] [["solvers/mutants/catalogue.h"]])
  expect(solvers/memo.cpp "${forbidden}" "a solver may use only")
endforeach()
expect(solvers/mutants/model.cpp [["solvers/simd/kernel.h"]] "a solver may use only")
expect(oracle/tree.cpp [["solvers/simd/kernel.h"]] "only through the registry")
expect(game/reader.cpp [["oracle/rules.h"]] "only those that it links")
expect(oracle/tree.h [["harness/cli.h"]] "only those that it links")
expect(harness/solvers/workers/pool.cpp [["harness/core/store/corpus.h"]] "")
expect(harness/core/store/loader.cpp [["harness/solvers/workers/worker.h"]] "only those that it links")
expect(harness/programs/locate/slice/code.cpp [["harness/programs/locate/syntax/tree.h"]] "")
expect(harness/programs/locate/syntax/parser.cpp [["harness/programs/locate/align/layout.h"]]
       "only those that it links")
expect(harness/programs/locate/follow.cpp [["harness/solvers/workers/worker.h"]] "belongs in harness/core")
