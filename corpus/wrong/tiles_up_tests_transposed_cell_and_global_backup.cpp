#include <iostream>
#include <queue>
using namespace std;

int N;
int MAP[21][21];
int backup[21][21];
int Answer = 0;

void Copy(int from[21][21], int to[21][21])
{
	for (int i = 0; i < N; i++)
		for (int j = 0; j < N; j++)
			to[i][j] = from[i][j];
}

void Shift(int dir)
{
	queue<int> q;
	switch (dir)
	{
	case 0: // left
		for (int i = 0; i < N; i++)
		{
			for (int j = 0; j < N; j++)
			{
				if (MAP[i][j] != 0) q.push(MAP[i][j]);
			}
			for (int j = 0; j < N; j++) MAP[i][j] = 0;
			int idx = 0;
			while (!q.empty())
			{
				int data = q.front();
				q.pop();
				if (MAP[i][idx] == 0) MAP[i][idx] = data;
				else if (MAP[i][idx] == data) MAP[i][idx++] *= 2;
				else MAP[i][++idx] = data;
			}
		}
		break;
	case 1: // right
		for (int i = 0; i < N; i++)
		{
			for (int j = N - 1; j >= 0; j--)
			{
				if (MAP[i][j] != 0) q.push(MAP[i][j]);
			}
			for (int j = 0; j < N; j++) MAP[i][j] = 0;
			int idx = N - 1;
			while (!q.empty())
			{
				int data = q.front();
				q.pop();
				if (MAP[i][idx] == 0) MAP[i][idx] = data;
				else if (MAP[i][idx] == data) MAP[i][idx--] *= 2;
				else MAP[i][--idx] = data;
			}
		}
		break;
	case 2: // up
		for (int i = 0; i < N; i++)
		{
			for (int j = 0; j < N; j++)
			{
				if (MAP[i][j] != 0) q.push(MAP[j][i]);
			}
			for (int j = 0; j < N; j++) MAP[j][i] = 0;
			int idx = 0;
			while (!q.empty())
			{
				int data = q.front();
				q.pop();
				if (MAP[idx][i] == 0) MAP[idx][i] = data;
				else if (MAP[idx][i] == data) MAP[idx++][i] *= 2;
				else MAP[++idx][i] = data;
			}
		}
		break;
	case 3: // down
		for (int i = 0; i < N; i++)
		{
			for (int j = N - 1; j >= 0; j--)
			{
				if (MAP[j][i] != 0) q.push(MAP[j][i]);
			}
			for (int j = 0; j < N; j++) MAP[j][i] = 0;
			int idx = N - 1;
			while (!q.empty())
			{
				int data = q.front();
				q.pop();
				if (MAP[idx][i] == 0) MAP[idx][i] = data;
				else if (MAP[idx][i] == data) MAP[idx--][i] *= 2;
				else MAP[--idx][i] = data;
			}
		}
		break;
	}
}

void DFS(int cnt)
{
	if (cnt == 5)
	{
		for (int i = 0; i < N; i++)
			for (int j = 0; j < N; j++)
				if (Answer < MAP[i][j]) Answer = MAP[i][j];
		return;
	}
	Copy(MAP, backup);
	for (int d = 0; d < 4; d++)
	{
		Shift(d);
		DFS(cnt + 1);
		Copy(backup, MAP);
	}
}

int main(void)
{
	ios::sync_with_stdio(false);
	cin.tie(NULL);
	cin >> N;
	for (int i = 0; i < N; i++)
		for (int j = 0; j < N; j++)
			cin >> MAP[i][j];
	DFS(0);
	cout << Answer << "\n";
	return 0;
}
