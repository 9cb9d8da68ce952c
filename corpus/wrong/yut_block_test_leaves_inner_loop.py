class Game:
    def __init__(self, dice):
        self.dice = dice
        self.best = 0
        self.pieces = ['S', 'S', 'S', 'S']
        self.red = {}
        self.blue = {'o10': 'a13', 'o20': 'b22', 'o30': 'c28'}
        self.red['S'] = 'o2'
        for v in range(2, 40, 2):
            self.red['o' + str(v)] = 'o' + str(v + 2)
        self.red['o40'] = 'E'
        self.red['a13'] = 'a16'
        self.red['a16'] = 'a19'
        self.red['a19'] = 'm25'
        self.red['b22'] = 'b24'
        self.red['b24'] = 'm25'
        self.red['c28'] = 'c27'
        self.red['c27'] = 'c26'
        self.red['c26'] = 'm25'
        self.red['m25'] = 'm30'
        self.red['m30'] = 'm35'
        self.red['m35'] = 'o40'

    def walk(self, name, count):
        if name in self.blue:
            name = self.blue[name]
            count -= 1
        while count > 0 and name != 'E':
            name = self.red[name]
            count -= 1
        return name

    def value(self, name):
        if name == 'E':
            return 0
        return int(name[1:])

    def run(self, turn, score):
        if turn == len(self.dice):
            self.best = max(self.best, score)
            return
        for me in range(4):
            start = self.pieces[me]
            if start == 'E':
                continue
            if start == 'S' and self.pieces.index('S') != me:
                continue
            end = self.walk(start, self.dice[turn])
            for other in self.pieces:
                if end != 'E' and other == end:
                    continue
            self.pieces[me] = end
            self.run(turn + 1, score + self.value(end))
            self.pieces[me] = start


if __name__ == '__main__':
    game = Game([int(x) for x in input().split()])
    game.run(0, 0)
    print(game.best)
