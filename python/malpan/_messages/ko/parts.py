"""The tests of parts, their examples, and edits."""

SENTENCES = {
    # Parts
    "parts-tested": "코드를 부분별로 나누어 시험한 결과입니다.",
    "listed": "{items:, }",
    "part-moves": "{directions:, } 이동",
    "part-move-up": "위로 미는 이동",
    "part-move-down": "아래로 미는 이동",
    "part-move-left": "왼쪽으로 미는 이동",
    "part-move-right": "오른쪽으로 미는 이동",
    "part-track": "말의 경로",
    "part-points": "칸의 점수",
    "part-finishing": "도착 처리",
    "part-blocking": "겹침 검사",
    "part-restoring": "상태 되돌리기",
    "part-search": "경우의 수 탐색",
    "part-answer": "최댓값 구하기",
    "part-failed": "틀림",
    "part-untested": "시험하지 못함",
    "move-held": "보드 {count}개에서 맞게 동작함",
    "moves-held": "각각 보드 {count}개에서 맞게 동작함",
    "part-held": "시험 {count}회에서 오류 없음",
    "parts-held": "각각 {count}회 이상의 시험에서 오류 없음",
    # 2048
    "move-wrong": "{directions:, } 방향으로 미는 이동이 틀렸습니다.",
    "moves-wrong": "{directions:, } 방향으로 미는 이동이 틀렸습니다.",
    "all-moves-wrong": "네 방향의 이동이 모두 틀렸습니다.",
    "example-row": "위 반례보다 작은 예로, 행 하나를 {direction:@으로/로} 밀어 봅시다.",
    "example-column": "위 반례보다 작은 예로, 열 하나를 {direction:@으로/로} 밀어 봅시다.",
    "example-board": "위 반례와는 다른 예로, 아래 보드를 {direction:@으로/로} 밀어 봅시다.",
    "wrong-write": "잘못된 값({tile})을 그 칸에 쓰는 곳은 {line}번째 줄입니다.",
    "starts-from-other-move": "위 반례와는 다른 예로, 한 번만 이동하는 경우입니다. "
    "이 코드는 {direction:@으로/로} 밀 때, 앞서 {other:@으로/로} 민 보드를 되돌리지 않고 그대로 씁니다.",
    "starts-from-deeper-board": "위 반례와는 다른 예입니다. 이 코드는 처음 {count}번 이동하는 동안, 더 깊은 "
    "탐색에서 만든 보드를 되돌리지 않고 이어서 밉니다.",
    "later-move-differs": "첫 이동은 어느 방향이든 맞지만, 그 뒤의 이동에서는 틀립니다. 아래는 위 반례와는 "
    "다른 예입니다. 이 코드가 {count}번 이내로 이동해서 만든 보드인데, 규칙대로는 그 횟수 안에 나올 수 "
    "없습니다.",
    "array-left-over": "앞선 이동에서 `{name}` 배열에 쓴 값이 그대로 남아 다음 이동의 결과가 틀립니다. "
    "이동하기 전에 매번 초기화해야 합니다.",
    "input-board": "입력 보드",
    "never-first-move": "첫 이동으로 {direction:@} 방향을 시도하지 않습니다. 네 방향을 모두 시도해야 "
    "합니다. 위 반례와는 다른 예로, 이 코드는 다음과 같이 민 보드를 만들지 않습니다.",
    "saw-missed-play": "탐색에서 빠뜨리는 경우가 있습니다. 위 반례에서는 {moves:, } 순서로 미는 것이 "
    "최선인데, 이 코드는 그중 {number}번째 이동을 마친 보드를 만들지 않습니다.",
    "saw-missed-answer": "위 반례에서 아래처럼 정답 {tile:이/가} 있는 보드를 만들고도 {answer:을/를} "
    "출력합니다. 최댓값을 언제, 어떻게 구하는지 확인하세요.",
    # Dice yut
    "example-dice": "위 반례보다 짧은 예입니다. 마지막 이동에서 틀립니다.",
    "example-with-mistake": "이 실수가 있으면, 위 반례를 아래 순서로 진행할 때 마지막 이동에서 틀립니다.",
    "example-two-pieces": "위 반례와는 다른 예로, 말을 두 개만 쓰고 주사위가 {dice: } 순서로 나오면 정답은 "
    "{best}인데 이 코드는 {answer:을/를} 출력합니다. 아래 순서로 진행할 때 마지막 이동을 잘못 처리하면 "
    "이 값이 나옵니다.",
    "example-opening": "예를 들어 주사위가 {dice: } 순서로 나온 게임을 아래와 같이 시작해 봅시다.",
    "example-first-die": "예를 들어 주사위가 {dice: } 순서로 나온 게임을 봅시다.",
    "example-clash": "다음에 나온 눈은 {die}입니다. 이 코드는 {first}번 말과 {second}번 말 중 하나만 "
    "시도하면 최고 {alone}점을 얻는데, 둘을 차례로 시도하면 {together:을/를} 출력합니다.",
    "example-clash-crashes": "다음에 나온 눈은 {die}입니다. 이 코드는 {first}번 말과 {second}번 말 중 "
    "하나만 시도하면 최고 {alone}점을 얻는데, 둘을 차례로 시도하면 점수를 출력하지 못합니다.",
    "column-die": "눈",
    "column-piece": "말",
    "column-from": "출발",
    "gains": "{points:+d}점",
    "goes-to": "[{square:@}] 칸으로, +{points}점",
    "is-blocked": "이동 불가: [{square:@}] 칸에 {holder}번 말이 있음",
    "is-home": "이동 불가: 이미 도착함",
    "not-played": "이동하지 않음",
    "uses-die": "턴만 넘김",
    "other-score": "점수가 다름",
    "no-score": "점수를 출력하지 못함",
    "ended-failed": "이때나 그 뒤에 런타임 에러",
    "ended-spent": "끝나지 않음",
    "inner-squares": "(' 표시는 숫자가 같은 두 칸 중 안쪽 칸을 뜻합니다.)",
    "wrong-track-part": "판에 다른 말이 없어도 말이 엉뚱한 칸으로 가는 경우가 있습니다.",
    "wrong-points-part": "말이 멈춘 칸의 점수와 다른 점수를 더합니다.",
    "wrong-finishing-part": "도착 칸으로 가는 이동을 잘못 처리합니다.\n규칙: 도착 칸에는 말이 몇 개든 "
    "들어갈 수 있고, 점수는 없습니다.",
    "wrong-blocking-part": "빈 칸으로 가는 이동을 잘못 처리하는 경우가 있습니다.",
    "wrong-search-part": "시도하지 않는 말이 있습니다.\n규칙: 도착하지 않은 말은 어느 것이든 고를 수 "
    "있습니다.",
    "illegal-finishing-part": "이미 도착한 말을 또 고릅니다.\n규칙: 도착한 말은 더 움직일 수 없습니다.",
    "illegal-blocking-part": "다른 말이 있는 칸으로 가는 이동을 막지 않는 경우가 있습니다.\n규칙: 도착 "
    "칸이 아니면 한 칸에 말은 하나뿐입니다.",
    "left-behind": "앞선 시도에서 바꾼 값이 남아 다음 시도에 영향을 줍니다. 다른 말을 시도하기 전에, "
    "이동하면서 바꾼 것을 모두 되돌려야 합니다.",
    "not-tried": "한 말을 시도하고 나면 다음 말은 시도하지 않습니다. 모든 말을 시도해야 합니다.",
    "not-followed": "턴마다 말 하나만 골라 탐색을 이어 갑니다. 지금은 손해여도 나중에 이득일 수 있으니 모든 "
    "선택을 끝까지 시도해야 합니다.",
    "not-kept": "최고 점수에 도달하고도 다른 경우의 점수를 출력합니다. 최댓값을 어떻게 갱신하는지 "
    "확인하세요.",
    "home-ends-turn": "이미 도착한 말이 있으면 그 턴의 탐색을 끝내 버려서, 남은 말은 시도하지 않습니다. "
    "도착한 말만 건너뛰어야 합니다.",
    "blocked-ends-turn": "막혀서 못 가는 말이 있으면 그 턴의 탐색을 끝내 버려서, 남은 말은 시도하지 "
    "않습니다. 막힌 말만 건너뛰어야 합니다.",
    "one-piece-only": "말 하나로 모든 주사위를 쓰고, 다른 경우는 탐색하지 않습니다. 주사위가 {dice: }이면 "
    "이 코드는 말 하나의 점수인 {score:을/를} 출력하지만, 말을 여러 개 쓰면 {best}점을 얻습니다. 턴마다 "
    "모든 말을 시도해야 합니다.",
    # Crashes
    "crashes-here": "이 줄에서 런타임 에러가 납니다. {why}",
    "crash-empty": "비어 있는 리스트나 큐에서 값을 꺼내려고 합니다.",
    "crash-index": "인덱스가 리스트나 배열의 범위를 벗어났습니다.",
    "index-stored": "이 줄은 받은 인덱스를 그대로 쓸 뿐이고, 그 값을 저장하는 곳은 {line}번째 줄입니다.",
    "crash-key": "없는 키로 값을 찾으려고 합니다.",
    "crash-unset": "아직 값이 없는 변수를 읽습니다.",
    "crash-nothing": "없는 값(None, null, undefined)을 사용합니다.",
    "takes-nothing": "{line}번째 줄에서 `{name}` 함수의 결과를 쓰지만, 이 함수는 아무것도 반환하지 않습니다.",
    "crash-zero": "0으로 나눕니다.",
    "crash-recursion": "재귀가 너무 깊어집니다. 종료 조건을 확인하세요.",
    # Edits
    "repaired": "이렇게 고친 코드는 케이스 {count}개{parts}를 모두 통과했습니다.",
    "repaired-several": "아래를 모두 고친 코드는 케이스 {count}개{parts}를 전부 통과했습니다.",
    "and-part-tests": "와 부분별 시험 {count}개",
    "part-now-holds": "{part:@}: {how:@}",
    "part-mended": "이렇게 고치면 일부는 나아집니다({results:, }). 다만 코드 전체는 아직 통과하지 못합니다.",
    "part-mended-slowly": "이렇게 고치면 일부는 나아집니다({results:, }). 다만 너무 오래 걸리는 "
    "케이스가 있습니다.",
    "uncovered": "위와 같이 고치고 나면 또 다른 실수가 드러납니다.",
    "why-same-square": "여러 경로가 함께 지나는 칸을 같은 칸으로 보는 함수를 추가해서, 다른 경로로 온 "
    "말끼리도 겹치지 않게 합니다.",
    "why-correct-table": "배열에 적은 값을 실제 말판에 맞게 고칩니다.",
    "why-exempt-goal": "도착 칸에는 말이 여러 개 있어도 되므로 겹침 검사에서 뺍니다.",
    "why-skip-finished": "도착한 말은 고르지 않게 합니다.",
    "why-refuse-otherwise": "할 수 없는 이동이 나오면 그 턴만 건너뛰는 대신, 그 경우 전체를 버리게 합니다.",
    "why-reverse-loop": "반복문이 반대쪽 끝부터 돌게 합니다.",
    "why-borrow-from-sibling": "맞게 동작하는 다른 방향의 코드와 똑같이 맞춥니다.",
    "why-clear-array": "배열을 먼저 초기화해서, 앞선 시도의 값이 남지 않게 합니다.",
    "why-reset-variable": "반복할 때마다 변수를 처음 값으로 되돌립니다.",
    "why-restore-board": "보드를 저장했다가 되돌려서, 모든 시도가 같은 보드에서 시작하게 합니다.",
    "why-put-back": "재귀 호출 뒤에 원래 값을 되돌려서, 다음 시도가 같은 상태에서 시작하게 합니다.",
    "why-undo": "재귀 호출 앞에서 바꾸는 것과 뒤에서 되돌리는 것의 짝을 맞춥니다.",
    "why-copy": "시도마다 따로 복사본을 써서 원본이 바뀌지 않게 합니다.",
    "why-make-local": "지역 변수로 만들어서 다른 호출이 덮어쓰지 못하게 합니다.",
    "why-initialise": "변수를 읽기 전에 초기화합니다.",
    "why-move": "블록이 규칙대로 밀리고 합쳐지도록 고칩니다.",
    "why-track": "말이 규칙대로 가야 할 칸에 멈추도록 고칩니다.",
    "why-points": "칸마다 맞는 점수를 더하도록 고칩니다.",
    "why-finishing": "어느 말이든 도착할 수 있게 하고, 도착한 말은 다시 고르지 않도록 고칩니다.",
    "why-blocking": "멈출 칸에 다른 말이 있으면 이동을 막고, 없으면 막지 않도록 고칩니다.",
    "why-restoring": "모든 시도가 올바른 상태에서 시작하도록 고칩니다.",
    "why-search": "규칙이 허용하는 경우만 빠짐없이 탐색하도록 고칩니다.",
    "why-answer": "탐색한 결과 중 최댓값이 답이 되도록 고칩니다.",
}
