# Runs SCRIPT on a small project in ROOT, with one include at a time.

# expect(FILE INCLUDED COMPLAINT): with no COMPLAINT the check must pass.
function(expect file included complaint)
  file(REMOVE_RECURSE "${ROOT}")
  foreach(header support/text.h game/reader.h solvers/memoized.h solvers/simd/kernel.h
          solvers/mutants/model.h solvers/mutants/catalogue.h oracle/rules.h harness/cli.h
          include/sharkcheck/game/board.h include/sharkcheck/solvers/solver.h
          include/sharkcheck/solvers/registry.h)
    file(WRITE "${ROOT}/${header}" "")
  endforeach()
  file(WRITE "${ROOT}/${file}" "#include <vector>\n#include ${included}  // A remark; and more.\n")
  execute_process(COMMAND ${CMAKE_COMMAND} "-DROOT=${ROOT}" "-DFOLDERS=support;game;solvers;oracle"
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
expect(game/reader.cpp [["oracle/rules.h"]] "only those before it")
expect(oracle/tree.h [["harness/cli.h"]] "only those before it")
