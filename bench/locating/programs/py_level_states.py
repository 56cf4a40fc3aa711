# 청소년 상어 - 시뮬레이션
# 딕셔너리 key = 좌표
import copy
import sys

d_row = [-1, -1, 0, 1, 1, 1, 0, -1]
d_col = [0, -1, -1, -1, 0, 1, 1, 1]


def get_input():
    ocean = {}
    for r in range(4):
        values = [int(v) for v in sys.stdin.readline().split()]
        for c in range(4):
            ocean[(r, c)] = {'no': values[c * 2], 'dir': values[c * 2 + 1] - 1}
    return ocean


def inside(p):
    return 0 <= p[0] <= 3 and 0 <= p[1] <= 3


def eat(state, p):
    fish = state['ocean'].pop(p)
    state['shark'] = p
    state['dir'] = fish['dir']
    state['sum'] += fish['no']


def move_fishes(state):
    ocean = state['ocean']
    order = sorted((v['no'], k) for k, v in ocean.items())
    for no, p in order:
        # 앞에서 자리가 바뀌었을 수 있으니 다시 찾는다
        for key in ocean:
            if ocean[key]['no'] == no:
                p = key
        me = ocean[p]
        for turn in range(8):
            np = (p[0] + d_row[me['dir']], p[1] + d_col[me['dir']])
            if inside(np) and np != state['shark']:
                if np in ocean:
                    ocean[p] = ocean[np]
                else:
                    ocean.pop(p, None)
                ocean[np] = me
                break
            me['dir'] = (me['dir'] + 1) % 8


start = {'ocean': get_input(), 'shark': None, 'dir': 0, 'sum': 0}
eat(start, (0, 0))

answer = 0
cases = [start]

# 한 턴씩 모든 경우를 진행
for time in range(16):
    next_cases = []
    for cur in cases:
        move_fishes(cur)
        r, c = cur['shark']

        answer = max(answer, cur['sum'])

        for _ in range(3):
            r += d_row[cur['dir']]
            c += d_col[cur['dir']]
            if (r, c) not in cur['ocean']:
                continue
            nxt = copy.deepcopy(cur)
            eat(nxt, (r, c))
            next_cases.append(nxt)

    # print(time, len(next_cases))
    cases = next_cases
    if len(cases) == 0:
        break

# 정답 출력
print(answer)
