#include <iostream>
using namespace std;

int Dice[10];
int Next[34], Blue[34], Score[34];
bool Check[34];
int Mal[4];
int Answer;

void Setting()
{
	for (int i = 0; i <= 20; i++)
	{
		Next[i] = i + 1;
		Score[i] = i * 2;
	}
	Next[21] = 21;
	Next[22] = 23; Next[23] = 24; Next[24] = 30;
	Next[25] = 26; Next[26] = 30;
	Next[27] = 28; Next[28] = 29; Next[29] = 30;
	Next[30] = 31; Next[31] = 32; Next[32] = 20;

	Blue[5] = 22;
	Blue[10] = 25;
	Blue[15] = 27;

	Score[22] = 13; Score[23] = 16; Score[24] = 19;
	Score[25] = 22; Score[26] = 24;
	Score[27] = 28; Score[28] = 27; Score[29] = 26;
	Score[30] = 25; Score[31] = 30; Score[32] = 35;
}

void DFS(int Cnt, int Sum)
{
	if (Cnt == 10)
	{
		if (Sum > Answer) Answer = Sum;
		return;
	}

	for (int i = 0; i < 4; i++)
	{
		int Prev = Mal[i];
		if (Prev == 21) continue;
		int Cur = Prev;
		int Move = Dice[Cnt];

		if (Blue[Cur] != 0)
		{
			Cur = Blue[Cur];
			Move--;
		}
		while (Move > 0)
		{
			Cur = Next[Cur];
			Move--;
		}

		if (Cur != 21 && Check[Cur] == true) continue;

		Check[Prev] = false;
		Check[Cur] = true;
		Mal[i] = Cur;
		DFS(Cnt + 1, Sum + Score[Cur]);
		Mal[i] = Prev;
		Check[Cur] = false;
		Check[Prev] = true;
	}
}

int main(void)
{
	ios::sync_with_stdio(false);
	cin.tie(NULL);
	for (int i = 0; i < 10; i++) cin >> Dice[i];
	Setting();
	DFS(0, 0);
	cout << Answer << endl;
	return 0;
}
