# 청소년 상어 - 클래스로 풀어보기
import sys

방향표 = {
    1: (-1, 0),
    2: (-1, -1),
    3: (0, -1),
    4: (1, -1),
    5: (1, 0),
    6: (1, 1),
    7: (0, 1),
    8: (-1, 1),
}
최고점수 = 0


class 물고기:
    def __init__(self, 번호, 행, 열, 방향):
        self.번호 = 번호
        self.행 = 행
        self.열 = 열
        self.방향 = 방향
        self.생존 = True

    def 회전(self):
        self.방향 = self.방향 % 8 + 1

    def 복사(self):
        새것 = 물고기(self.번호, self.행, self.열, self.방향)
        새것.생존 = self.생존
        return 새것

    def __repr__(self):
        return f'{self.번호}({self.방향})'


class 상어:
    def __init__(self, 행, 열, 방향, 점수):
        self.행 = 행
        self.열 = 열
        self.방향 = 방향
        self.점수 = 점수


def 범위안(행, 열):
    return 0 <= 행 < 4 and 0 <= 열 < 4


def 찾기(무리, 행, 열):
    # 그 칸에 살아있는 물고기가 있으면 돌려준다
    for 고기 in 무리:
        if 고기.생존 and 고기.행 == 행 and 고기.열 == 열:
            return 고기
    return None


def 헤엄(무리, 샤크):
    for 고기 in 무리:
        if not 고기.생존:
            continue
        for _ in range(8):
            세로, 가로 = 방향표[고기.방향]
            새행 = 고기.행 + 세로
            새열 = 고기.열 + 가로
            if not 범위안(새행, 새열):
                고기.회전()
                continue
            if 새행 == 샤크.행 and 새열 == 샤크.열:
                고기.회전()
                continue
            상대 = 찾기(무리, 새행, 새열)
            if 상대 is not None:
                상대.행 = 고기.행
                상대.열 = 고기.열
            고기.행 = 새행
            고기.열 = 새열
            break


def 탐색(무리, 샤크):
    global 최고점수
    최고점수 = max(최고점수, 샤크.점수)

    헤엄(무리, 샤크)
    # print(무리, 샤크.점수)

    세로, 가로 = 방향표[샤크.방향]
    for 거리 in range(1, 4):
        행 = 샤크.행 + 세로 * 거리
        열 = 샤크.열 + 가로 * 거리
        if not 범위안(행, 열):
            break
        새무리 = [고기.복사() for 고기 in 무리]
        먹이 = 찾기(새무리, 행, 열)
        if 먹이 is None:
            continue
        먹이.생존 = False
        탐색(새무리, 상어(행, 열, 먹이.방향, 샤크.점수 + 먹이.번호))


def main():
    무리 = []
    for 행 in range(4):
        줄 = list(map(int, sys.stdin.readline().split()))
        for 열 in range(4):
            무리.append(물고기(줄[열 * 2], 행, 열, 줄[열 * 2 + 1]))
    # 번호 순서대로 움직여야 하니까 정렬
    무리.sort(key=lambda 고기: 고기.번호)

    첫먹이 = 찾기(무리, 0, 0)
    첫먹이.생존 = False
    탐색(무리, 상어(0, 0, 첫먹이.방향, 첫먹이.번호))
    print(최고점수)


if __name__ == '__main__':
    main()
