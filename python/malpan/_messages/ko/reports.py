"""Reports, clues and warnings."""

SENTENCES = {
    # Reports
    "passed": "통과: 케이스 {runs:,}개에서 틀린 답이 없었습니다(시드 {seed}).",
    "inconclusive": "판정 보류: 꼭 필요한 케이스를 다 실행하기 전에 제한 시간이 지났습니다(케이스 "
    "{runs:,}개 실행).",
    "rejected": "케이스 {runs:,}개의 답은 모두 맞지만, 제출하면 통과하지 못합니다: {verdict:@}.",
    "as-wrong-answer": "틀렸습니다",
    "as-runtime-error": "런타임 에러",
    "as-time-limit": "시간 초과",
    "as-compile-error": "컴파일 에러",
    "compile-error": "컴파일 에러입니다.",
    "wrong-answer": "{runs}번째 케이스에서 틀렸습니다(시드 {seed}).",
    "runtime-error": "{runs}번째 케이스에서 런타임 에러가 났습니다(시드 {seed}).",
    "time-limit": "{runs}번째 케이스에서 시간 초과가 났습니다(시드 {seed}).",
    "output-limit": "{runs}번째 케이스에서 출력 초과가 났습니다(시드 {seed}).",
    "simplest-input": "반례:",
    "expected": "정답",
    "got": "내 출력",
    "no-output": "(출력 없음)",
    "found": "{number}번째 케이스가 반례입니다(정답 {expected}, 내 출력 {got}). "
    "원인을 찾는 중입니다.\n{input}",
    "sentences": "{parts: }",
    "like-mistake": "흔한 실수({name})와 똑같이 동작합니다.",
    "like-changed": "규칙 하나가 다른 게임과 답이 같습니다.",
    "rare": "드물게 드러나는 실수입니다. 무작위 입력 {cases:,}개 중 하나도 안 됩니다.",
    "line": "{first}번째 줄",
    "lines": "{first}~{last}번째 줄",
    "look-at": "{lines:을/를} 확인해 보세요.",
    "look-in": "`{function}` 함수의 {lines:을/를} 확인해 보세요.",
    "may-be-more": "다른 원인이 더 있을 수 있습니다. 고친 뒤 다시 검사해 보세요.",
    "repaired": "이렇게 고친 코드는 케이스 {count}개를 모두 통과했습니다.",
    "repaired-several": "아래를 모두 고친 코드는 케이스 {count}개를 전부 통과했습니다.",
    "edit-helps": "이 줄을 조금 고쳐 보니 짧은 게임에서 내 코드의 잘못된 동작이 {share}% 줄었습니다. 다만 "
    "완전히 고쳐졌는지는 확인하지 못했습니다.",
    "edit-helps-further": "이어서 이 줄도 고쳐 보니 남은 잘못된 동작이 {share}% 줄었습니다.",
    "lets-through": "다른 말이 있는 칸인지 검사하는 조건입니다. 이 조건을 강제로 바꿔 보니 막히는 이동만 "
    "달라졌습니다. 막아야 할 이동 일부가 이 조건을 통과합니다.",
    "refuses-wrongly": "다른 말이 있는 칸인지 검사하는 조건입니다. 이 조건을 강제로 바꿔 보니 내 코드가 "
    "빠뜨리던 올바른 이동이 되살아났습니다.",
    "lets-merge": "블록을 합칠지 정하는 곳입니다. 이 조건을 끄자 잘못된 보드가 만들어지지 않았습니다.",
    "endless-loop": "이 반복문이 끝나지 않습니다. {rounds:,}번을 도는 동안 반복문 밖으로 한 번도 나오지 "
    "못했습니다.",
    "endless-loop-on": "입력이 `{input}`일 때 이 반복문이 끝나지 않습니다. {rounds:,}번을 도는 동안 반복문 "
    "밖으로 한 번도 나오지 못했습니다.",
    "work-goes-here": "내 코드는 전체 작업의 약 {share}%를 여기서 합니다.",
    "called": "이 입력에서 `{function}` 함수가 {count:,}번 호출됩니다.",
    "called-so-far": "실행을 끊었을 때 `{function}` 함수는 이미 {count:,}번 호출되었습니다.",
    "search-less": "이 부분을 더 가볍게 만들거나 실행 횟수를 줄이세요. 앞부분이 같은 경우끼리는 그 계산을 "
    "함께 쓸 수 있습니다.",
    "floods": "탐색하는 동안 이 출력문이 계속 실행됩니다. 채점기에는 답만 출력해야 하니 지우세요.",
    "state-left": "이 입력만 넣으면 함수는 정답을 냅니다. 앞선 호출이 남긴 값(캐시, 기본 인자 등) 때문에 "
    "틀립니다. 호출할 때마다 초기화하세요.",
    "state-left-in": "이 입력만 넣으면 함수는 정답을 냅니다. 앞선 호출에서 바뀐 {names:, } 값이 남아 "
    "있어서 틀립니다. 호출할 때마다 초기화하세요.",
    "warning": "주의: {text}",
    "to-change": "고칠 점: {text}",
    "or-not-strict": "답만 검사하려면 --no-strict를 붙이세요.",
    "habit-at": "{line}번째 줄: {habit}",
    "best-play": "최선의 수순:",
    "no-better-play": "어떻게 이동해도 처음보다 나아지지 않습니다:",
    "interrupted": "원인을 찾기 전에 중단했습니다.\n\n{report}",
    # Clues
    "only-clues": "원인은 찾지 못했지만, 출력에서 단서를 얻었습니다.",
    "no-number": "출력이 정수가 아닙니다. 답을 출력하거나 반환하는 부분을 확인해 보세요.",
    "always": "모든 입력에서 {answer:을/를} 출력했습니다. "
    "입력을 읽는 부분과 답을 갱신하는 부분을 확인해 보세요.",
    "only-too-low": "틀린 답 {count}개가 모두 정답보다 작았습니다. "
    "빠뜨린 경우가 있거나 최댓값을 갱신하지 않았을 수 있습니다.",
    "only-too-high": "틀린 답 {count}개가 모두 정답보다 컸습니다. "
    "경우를 빠뜨려서는 답이 커지지 않으니, 불가능한 이동이나 잘못된 계산을 의심해 보세요.",
    "too-high-and-low": "정답보다 큰 답도 있고 작은 답도 있었습니다. "
    "경우를 빠뜨려서는 답이 커지지 않으니, 이동 자체를 의심해 보세요.",
    "twin-differs": "같은 보드를 돌리거나 뒤집으면 정답은 그대로인데 출력은 {answer:이/가} 됩니다. "
    "한 방향이나 한쪽 가장자리를 처리하는 코드, 또는 방향의 순서를 확인해 보세요.",
    "wrong-only-when": "{trait} 때만 틀렸습니다. 나머지 케이스 {others:,}개는 맞았습니다.",
    "seldom-wrong": "드물게 틀립니다. 까다롭게 고른 케이스 {cases}개 중 {count}개에서 틀렸습니다.",
    "has-side": "N이 {side} 이상일",
    "needs-moves": "정답을 만드는 데 {count}번 이상 이동해야 할",
    "needs-no-move": "가장 큰 블록이 처음부터 있을",
    "reaches-tile": "정답이 {tile} 이상일",
    "lands-on": "최선의 수순에서 말이 {square:@} 칸에 멈출",
    "leaves-from": "최선의 수순에서 말이 {square:@} 칸을 떠날",
    "uses-pieces": "최선의 수순에 말이 {count}개 이상 필요할",
    "holds-die": "주사위에 {die:이/가} 있을",
    # Warnings
    "reads-file": "{name} 파일을 읽고 있습니다. 채점기는 표준 입력만 줍니다.",
    "misses-file": "파일을 찾고 있습니다. 채점기는 표준 입력만 줍니다.",
    "writes-file": "{name} 파일에 쓰고 있습니다. 채점기는 표준 출력만 읽습니다.",
    "prints-more": "답 말고 다른 것도 출력합니다. 채점기에서는 오답이 됩니다.",
    "one-answer": "어떤 입력에도 같은 답을 냅니다. 주어진 입력을 읽고 있나요?",
    "ran-out": "{seconds:g}초가 지나 케이스 {runs}개 중 {tried}개만 실행했습니다(--timeout).",
    "prints-after": "답 뒤에 실행 시간 같은 것을 더 출력합니다. 채점기에서는 오답이 됩니다.",
    "reads-count": "삼성 형식처럼 테스트 케이스의 개수를 먼저 읽습니다. "
    "채점기는 개수 없이 케이스 하나만 주니, 그 반복문을 빼세요.",
    "foreign-module": "{name} 모듈이 필요한 코드입니다. 채점기에는 표준 라이브러리만 있습니다.",
    "foreign-package": "{name} 패키지가 필요한 코드입니다. 채점기에는 표준 라이브러리만 있습니다.",
    "not-main": "실행할 클래스가 {name}입니다. "
    "채점기에 낼 때는 package 선언 없이 이름을 Main으로 해야 합니다.",
    "several-files": "내 코드에는 {name} 파일도 필요합니다. 채점기에는 파일 하나만 낼 수 있으니 한 파일로 "
    "합치세요.",
    "other-standard": "{default:으로/로}는 컴파일되지 않아 {used:으로/로} 검사했습니다. "
    "제출할 때도 이 언어를 고르세요.",
    "too-slow": "가장 느린 실행에 CPU 시간이 {seconds:.2f}초 걸렸습니다. "
    "이 언어의 시간 제한은 {limit}초입니다.",
    "near-time-limit": "최대 실행 시간이 {seconds:.2f}초로, 이 언어의 시간 제한({limit}초)에 가깝습니다.",
    "too-much-memory": "메모리를 {memory:,} MB까지 썼습니다. 메모리 제한은 {limit} MB입니다.",
    "outside-limits": "문제의 제한을 벗어난 입력이라, 여기서 틀려도 맞는 코드일 수 있습니다.",
    "secure-function": "{name} 함수는 Visual Studio 전용이라 채점기에 없습니다. {plain} 함수를 쓰세요.",
    "precompiled-header": "{name} 헤더는 Visual Studio 프로젝트용이라 채점기에 없습니다. 그 줄을 지우세요.",
    "windows-header": "{name} 헤더는 Windows 전용이라 채점기에 없습니다. 그 줄을 지우세요.",
    "microsoft-name": "Visual Studio 전용 이름({name})은 채점기에서 쓸 수 없습니다. 표준 C++로 바꾸세요.",
    "void-main": "`void main`은 Visual Studio에서만 됩니다. `int main`으로 바꾸세요.",
    "reads-too-much": "입력이 끝났는데도 더 읽으려고 합니다. "
    "한 파일에 풀이가 둘 있거나, 케이스가 여러 개라고 가정하지 않았나요?",
    # Running
    "searching": "탐색 중",
    "checking": "검사 중",
    "explaining": "원인 찾는 중",
    "stopped-time-limit": "--time-limit {seconds:g}초가 지나 중단함",
    "stopped-output-limit": "출력이 {output} MiB를 넘어 중단함",
    "stopped-memory-limit": "메모리가 {memory:,} MiB를 넘어 중단함",
    "stopped-cancelled": "중단함",
    "killed": "{number}번 시그널로 종료됨: {name}",
    "exit-status": "종료 코드 {status}",
    "strict": "답은 맞지만 제출하면 통과하지 못합니다. --no-strict를 붙이면 주의만 줍니다",
    "ended-runtime-error": "런타임 에러",
    "ended-time-limit": "시간 초과",
    "ended-output-limit": "출력 초과",
    "wavers": "같은 입력인데 실행할 때마다 결과가 다릅니다({first}, {second}). "
    "초기화하지 않은 변수, 범위를 벗어난 인덱스, 난수를 의심해 보세요.",
    "sanitizer": "새니타이저를 켜고 실행하니 다음 오류가 나왔습니다: {said}.",
    "uninitialised": "초기화하지 않은 변수가 있다고 컴파일러가 경고합니다: {said}.",
    "kind-changed-rule": "규칙을 다르게 구현함",
    "kind-known-mistake": "흔한 실수",
    "kind-wrong-move": "잘못된 이동",
    "kind-not-restored": "상태를 되돌리지 않음",
    "kind-missed-play": "시도하지 않은 이동",
    "kind-missed-answer": "정답에 도달했지만 출력하지 않음",
    "kind-clue": "초기화하지 않은 변수",
    "kind-undefined-behaviour": "정의되지 않은 동작",
    "kind-faulty-line": "잘못된 줄",
    "kind-repair": "조금 고치면 되는 실수",
    "kind-endless-loop": "끝나지 않는 반복문",
    "kind-too-slow": "너무 많은 작업",
    "kind-state-left": "앞선 호출이 남긴 값",
}
